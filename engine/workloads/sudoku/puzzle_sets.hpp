// The puzzles that a block names: files, percentages to generate, or empty grids.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/workload.hpp"
#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku {

/// Puzzles of one shape.
struct PuzzleSet {
  Shape shape;
  std::string name = "empty";
  std::uint64_t count = 1;
  std::shared_ptr<const std::vector<Puzzle>> from_file{};
  std::optional<int> percent_given{};  ///< If they are to be generated.
};

std::vector<PuzzleSet> puzzle_sets(const Values& values, std::optional<Shape> box, JobSink& sink);

}  // namespace boardbench::sudoku
