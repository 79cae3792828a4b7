// What one line of a puzzle file holds, judged by itself.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "workloads/sudoku/text/reading.hpp"
#include "workloads/sudoku/text/symbol.hpp"

namespace boardbench::sudoku {

struct Line {
  enum class Kind : std::uint8_t {
    nothing,
    prose,    ///< A title, a table's header, or a key.
    integer,  ///< One short number, as in the two lines that open Lloyd and Amos's files.
    cells,    ///< A row of a grid, or a whole grid.
    puzzle,   ///< A whole grid in one word, perhaps among other fields.
  };

  int number = 0;
  Kind kind = Kind::nothing;
  std::vector<Symbol> cells{};
  int integer = 0;
  bool has_solution = false;      ///< A puzzle with a full grid beside it.
  bool has_map = false;           ///< That grid is no solution, but a map of regions.
  bool is_lone_solution = false;  ///< A full grid with no puzzle beside it.
  std::string_view text{};        ///< Where it stands in the file.

  [[nodiscard]] bool is_prose() const { return kind == Kind::prose; }
};

using Lines = std::span<const Line>;

/// Throws LineError for a line that is meant as data, but cannot be read.
Line read_line(std::string_view text, int number, Reading reading);

/// A field that holds one cell: a number, one character, or nothing.
std::optional<Symbol> read_field(std::string_view field);

}  // namespace boardbench::sudoku
