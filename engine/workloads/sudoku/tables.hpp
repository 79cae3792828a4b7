// The columns that Sudoku jobs write.
#pragma once

#include <string>

#include "core/row.hpp"
#include "workloads/sudoku/search/registry.hpp"

namespace boardbench::sudoku {

Columns job_columns();
Columns run_columns();
Columns listed_columns();

const Table& restarts_table();
const Table& curves_table();
const Table& races_table();

/// The parameter's name, with underscores for its hyphens.
std::string column_of(const Parameter& parameter);

}  // namespace boardbench::sudoku
