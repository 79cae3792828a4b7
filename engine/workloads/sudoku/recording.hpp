// The untimed passes that turn a job's restarts into text: rows for the folder, or what `--show`
// prints.
#pragma once

#include <memory>

#include "workloads/sudoku/study.hpp"

namespace boardbench::sudoku {

/// Gives restart rows and curve rows.
std::unique_ptr<Pass> make_row_pass(const Job& job, const Study& study, Shard shard);

/// The columns of `--show` in a `--format`. They start like those of puzzles.csv.
Columns shown_columns();

/// Returns false if a grid that was called solved is not.
bool show_restarts(const Job& job, const Study& study, const ShowRequest& request);

}  // namespace boardbench::sudoku
