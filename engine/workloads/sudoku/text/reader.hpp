// Reads puzzle files as people write them, in steps: lines.hpp finds the cells on each line,
// drafts.hpp groups the lines into grids, boxes.hpp finds their shape, and alphabet.hpp says which
// digit each symbol stands for. Where a file could mean two things, it is refused.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "workloads/sudoku/search/grid.hpp"
#include "workloads/sudoku/text/reading.hpp"

namespace boardbench::sudoku {

struct ReadOptions {
  std::optional<Shape> box{};  ///< For the puzzles of its size.
  Reading reading = Reading::latest;
};

struct PuzzleList {
  std::vector<Puzzle> puzzles;  ///< At least one, none with clashing givens.
  std::vector<std::string> warnings;
};

/// Throws an InputError that starts with `name`, as the warnings do.
PuzzleList read_puzzles(std::string_view text, std::string_view name, const ReadOptions& options);

}  // namespace boardbench::sudoku
