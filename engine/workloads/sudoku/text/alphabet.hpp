#pragma once

#include "workloads/sudoku/text/line.hpp"

namespace boardbench::sudoku {

/// Turns the symbols in the cells into digits. Up to size 9 those are 1 to 9, and 0 is a blank.
/// Above, they may also be 1-9 and then letters, 0-9 and then letters, or letters alone, and all
/// grids of one size agree. Throws LineError for a symbol out of range, or an ambiguous 0.
void decode(std::span<Puzzle> grids);

}  // namespace boardbench::sudoku
