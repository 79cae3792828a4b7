#pragma once

#include <string_view>
#include <vector>

#include "workloads/sudoku/text/cells.hpp"

namespace boardbench::sudoku {

inline constexpr int max_lines = 10'000'000;

/// The lines that matter, once the whole file has told what its dashes and empty fields are.
/// Comments, rules, blank lines and the other sections of an .sdk file are left out.
std::vector<Line> read_lines(std::string_view text);

}  // namespace boardbench::sudoku
