// Groups the lines of a puzzle file into grids.
#pragma once

#include <vector>

#include "workloads/sudoku/text/cells.hpp"

namespace boardbench::sudoku {

/// A grid whose symbols are yet to be decoded.
struct Draft {
  int line = 0;
  int size = 0;
  Lines rows;                  ///< Or the one line that holds it all.
  std::string_view heading;    ///< The prose just before it, if any.
  std::vector<Symbol> joined;  ///< The cells, if there are several rows.

  [[nodiscard]] std::span<const Symbol> cells() const {
    return rows.size() == 1 ? rows.front().cells : joined;
  }
};

/// Throws LineError for cells that make no grid.
std::vector<Draft> assemble(Lines lines);

}  // namespace boardbench::sudoku
