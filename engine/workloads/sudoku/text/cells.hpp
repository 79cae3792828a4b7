// What one line of a puzzle file holds, judged by itself.
#pragma once

#include "workloads/sudoku/text/line.hpp"

namespace boardbench::sudoku {

/// Throws LineError for a line that is meant as data, but cannot be read.
Line read_line(std::string_view text, int number, Reading reading);

/// A field that holds one cell: a number, one character, or nothing.
std::optional<Symbol> read_field(std::string_view field);

/// Whether a word is how some program writes a missing value, such as `null`.
bool is_word_for_nothing(std::string_view word);

}  // namespace boardbench::sudoku
