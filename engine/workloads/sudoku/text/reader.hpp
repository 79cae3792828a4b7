// Reads puzzle files as people write them, in three steps: lines.hpp finds the cells on each line,
// reader.cpp groups the lines into grids, and alphabet.hpp says which digit each symbol stands for.
// Where a file could mean two things, it is refused.
#pragma once

#include <string_view>
#include <vector>

#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku {

/// At least one puzzle, none with clashing givens. Throws an InputError that starts with `name`.
std::vector<Puzzle> read_puzzles(std::string_view text, std::string_view name);

}  // namespace boardbench::sudoku
