// A race: one walker on each thread, all on one puzzle, until the first solves it. Which walker
// that is depends on the machine, so this is the one result that a seed does not fix.
#pragma once

#include <memory>

#include "workloads/sudoku/study.hpp"

namespace boardbench::sudoku {

/// Races on each of the study's puzzles in turn. Those are its tasks.
std::unique_ptr<Job> make_race(Study study);

}  // namespace boardbench::sudoku
