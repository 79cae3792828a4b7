// The two kinds of Sudoku job: independent restarts, and a race for the first solution.
#pragma once

#include <memory>

#include "workloads/sudoku/study.hpp"

namespace boardbench::sudoku {

/// Independent restarts on each of the study's puzzles.
std::unique_ptr<Job> make_restarts(Study study);

/// Races on each of the study's puzzles in turn. Those are its tasks.
std::unique_ptr<Job> make_race(Study study);

}  // namespace boardbench::sudoku
