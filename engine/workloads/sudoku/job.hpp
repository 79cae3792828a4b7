#pragma once

#include <memory>

#include "workloads/sudoku/study.hpp"

namespace boardbench::sudoku {

/// Independent restarts on each of the study's puzzles.
std::unique_ptr<Job> make_restarts(Study study);

}  // namespace boardbench::sudoku
