// What `--show` prints of a job's restarts.
#pragma once

#include "workloads/sudoku/study.hpp"

namespace boardbench::sudoku {

/// They start like those of puzzles.csv.
Columns shown_columns();

/// False if a grid that it called solved is not.
bool show_restarts(const Job& job, const Study& study, const ShowRequest& request);

}  // namespace boardbench::sudoku
