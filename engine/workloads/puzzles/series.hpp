// The puzzles of a job: what decides them, how they fall into tasks, and how they are tallied.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string_view>

#include "core/tasks.hpp"
#include "workloads/puzzles/generator/symmetry.hpp"
#include "workloads/puzzles/judges/grader.hpp"
#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::puzzles {

constexpr std::string_view name_of(Symmetry symmetry) {
  return symmetry_names[static_cast<std::size_t>(symmetry)];
}

struct Series {
  sudoku::Shape shape;
  Symmetry symmetry = Symmetry::none;
  std::optional<Difficulty> difficulty;
  std::uint64_t seed = 0;
  std::uint64_t count = 0;

  /// A short series still has several tasks. At 9x9 the puzzles of a task share vector lanes, which
  /// idle while its last ones end, so tasks are long. A change here is a new revision.
  [[nodiscard]] std::uint64_t puzzles_per_task() const {
    if (shape.size() == 9) return std::clamp<std::uint64_t>(count / 16, 1, 512);
    return std::clamp<std::uint64_t>(count / 256, 1, shape.size() < 9 ? 32 : 1);
  }
  /// How many tasks the first `puzzles` take.
  [[nodiscard]] std::uint64_t tasks_for(std::uint64_t puzzles) const {
    return (puzzles + puzzles_per_task() - 1) / puzzles_per_task();
  }
  [[nodiscard]] Range numbers_of(std::uint64_t task) const {
    return {task * puzzles_per_task(), std::min((task + 1) * puzzles_per_task(), count)};
  }
};

/// The slots of a tally. A timed run fills only those before `easy_slot`.
enum Slot : std::uint8_t {
  puzzles_slot,
  givens_slot,
  checksum_slot,
  easy_slot,  ///< The other grades follow.
  faults_slot = easy_slot + difficulty_names.size(),
};

}  // namespace boardbench::puzzles
