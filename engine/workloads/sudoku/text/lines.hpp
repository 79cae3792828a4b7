#pragma once

#include <string_view>
#include <vector>

#include "workloads/sudoku/text/cells.hpp"

namespace boardbench::sudoku {

/// The lines that matter, once the whole file has told what its dashes and empty fields are.
/// Comments, rules, blank lines and the other sections of an .sdk file are left out.
std::vector<Line> read_lines(std::string_view text, Reading reading);

/// Cuts off the next line, which may end in LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// Throws LineError, for line `number`, if a file may not have so many lines.
void check_line_count(std::size_t count, int number);

}  // namespace boardbench::sudoku
