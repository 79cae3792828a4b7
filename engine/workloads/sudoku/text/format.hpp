// Grids as text. Up to size 9 digits stand side by side; above it, spaces part the numbers.
#pragma once

#include <string>

#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku {

/// The rows and columns of a box, as `2x3`.
std::string name_of(Shape shape);

/// In reading order, with 0 for a blank.
std::string one_line(const Grid& grid);

/// The same with `.` for a blank, which is how solvers such as tdoku want a puzzle.
std::string dotted(const Grid& grid);

/// Like `one_line`, with `/` between rows, so that no spreadsheet takes it for a number.
std::string slashed(const Grid& grid);

/// Several lines, with the boxes ruled and `.` for a blank.
std::string draw(const Grid& grid);

/// An entry of a puzzle file: a line for 9x9, as most solvers read it, and otherwise a drawing.
std::string as_puzzle(const Grid& grid);

}  // namespace boardbench::sudoku
