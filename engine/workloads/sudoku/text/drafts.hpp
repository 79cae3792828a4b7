// Groups the lines of a puzzle file into grids.
#pragma once

#include "workloads/sudoku/text/line.hpp"

namespace boardbench::sudoku {

/// A grid whose symbols are yet to be decoded.
struct Draft {
  int line = 0;
  int size = 0;
  Lines rows;                  ///< Or the one line that holds it all.
  std::string_view heading{};  ///< The prose just before it, if any.
};

/// The grids, which point into `lines`. Those lose their rules and padding, and their titles become
/// prose. Throws LineError for cells that make no grid.
std::vector<Draft> assemble(std::vector<Line>& lines);

}  // namespace boardbench::sudoku
