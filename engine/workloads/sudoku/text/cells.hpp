// What one line of a puzzle file holds, judged by itself.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "workloads/sudoku/text/symbol.hpp"

namespace boardbench::sudoku {

struct Line {
  enum class Kind {
    nothing,
    prose,    ///< A title, or a table's header.
    integer,  ///< One short number, as in the two lines that open Lloyd and Amos's files.
    cells,    ///< A row of a grid, or a whole grid.
    puzzle,   ///< A whole grid in one word, perhaps among other fields.
  };

  int number = 0;
  Kind kind = Kind::nothing;
  std::vector<Symbol> cells{};
  int integer = 0;
  bool has_solution = false;      ///< A puzzle with a full grid beside it.
  bool is_lone_solution = false;  ///< A full grid with no puzzle beside it.
};

/// Throws LineError for a line that is meant as data, but cannot be read.
Line read_line(std::string_view text, int number);

}  // namespace boardbench::sudoku
