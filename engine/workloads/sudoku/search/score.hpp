#pragma once

#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku {

/// The collision score, counted afresh: ordered pairs of equal digits in each row, each column and
/// each box. One clashing pair in a line scores 2. Blanks clash with nothing.
int collisions(const Grid& grid);

}  // namespace boardbench::sudoku
