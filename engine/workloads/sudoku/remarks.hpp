// What a job says below the table: when to restart, or which puzzles have no unique solution.
#pragma once

#include <optional>
#include <string>

#include "workloads/sudoku/logbook.hpp"
#include "workloads/sudoku/study.hpp"

namespace boardbench::sudoku {

/// Nothing if the study can give no remark.
std::optional<Logbook> logbook_for(const Study& study);

std::string remark_on(const Study& study, const Logbook& logbook);

}  // namespace boardbench::sudoku
