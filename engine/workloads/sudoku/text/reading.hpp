#pragma once

#include <cstdint>

namespace boardbench::sudoku {

/// The revisions of the reader. A results folder keeps the one that it began with, so that its
/// copies of puzzle files always give the same jobs.
enum class Reading : std::uint8_t {
  /// Every grid is a puzzle and has the usual boxes, and there are only lines of cells and prose.
  first = 1,
  latest = 2,
};

}  // namespace boardbench::sudoku
