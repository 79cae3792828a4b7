// Grids written as data in JSON, Python, C, MATLAB or MiniZinc, which nest brackets alike.
#pragma once

#include "workloads/sudoku/text/line.hpp"

namespace boardbench::sudoku {

struct Literal {
  /// A list of cells is a row, a string of cells is itself, and keys and other values are prose.
  std::vector<Line> lines;
  int last_line = 0;
  std::string_view rest;  ///< The file from the end of that line.
};

/// The literal that opens on `line`, if there is one and it holds cells. `text` is the file from
/// the start of that line. Throws LineError for a spoilt row, or for rules such as cages.
std::optional<Literal> read_literal(std::string_view text, std::string_view line, int number,
                                    Reading reading);

/// Throws LineError, for line `number`, if a file may not have so many lines.
void check_line_count(std::size_t count, int number);

}  // namespace boardbench::sudoku
