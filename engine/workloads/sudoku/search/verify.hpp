#pragma once

#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku {

/// Whether every row, column and box holds every digit, and every given is in its place. It shares
/// nothing with the collision score or the strategies, so that it can catch their mistakes.
bool is_solution(const Grid& grid, const Grid& givens);

}  // namespace boardbench::sudoku
