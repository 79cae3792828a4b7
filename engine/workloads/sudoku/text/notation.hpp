// What other programs write around a puzzle's cells, and a line without it.
#pragma once

#include <string>
#include <string_view>

namespace boardbench::sudoku {

/// A comment that starts with % or //, or a frame such as `*---+---*`.
bool is_ornament(std::string_view line);

/// Statements such as `n = 9;`, which give a name to a small number.
bool is_assignment(std::string_view line);

/// The line without hashes and UUIDs, and without the + that HoDoKu puts before a placed digit.
std::string without_annotations(std::string line);

/// The line with ASCII for the full-width digits and signs of East Asian keyboards.
std::string narrowed(std::string_view line);

}  // namespace boardbench::sudoku
