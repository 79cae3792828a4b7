// Reads puzzle files as people write them. A file that could mean two things is refused.
#pragma once

#include "workloads/sudoku/text/line.hpp"

namespace boardbench::sudoku {

struct ReadOptions {
  std::optional<Shape> box{};  ///< For the puzzles of its size.
  Reading reading = Reading::latest;
  bool keep_clashes = false;  ///< Givens that clash are a warning, and not an error.
};

struct PuzzleList {
  std::vector<Puzzle> puzzles;  ///< At least one.
  std::vector<std::string> warnings;
};

/// Throws an InputError that starts with `name`, as the warnings do.
PuzzleList read_puzzles(std::string_view text, std::string_view name, const ReadOptions& options);

}  // namespace boardbench::sudoku
