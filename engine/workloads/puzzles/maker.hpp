// Makes a job's puzzles. Puzzle number k is the first of its candidates that has the grade asked
// for. Each candidate has a seed of its own, so no puzzle depends on which others are made with it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "core/tasks.hpp"
#include "workloads/puzzles/generator/generator.hpp"
#include "workloads/sudoku/search/grader.hpp"

namespace boardbench::puzzles {

using sudoku::Difficulty;
using sudoku::difficulty_names;
using sudoku::Grader;

constexpr std::string_view name_of(Symmetry symmetry) {
  return symmetry_names[static_cast<std::size_t>(symmetry)];
}

/// All that decides the puzzles of a job, and how they fall into tasks.
struct Recipe {
  sudoku::Shape shape;
  Symmetry symmetry = Symmetry::none;
  std::optional<Difficulty> difficulty;
  std::uint64_t seed = 0;
  std::uint64_t count = 0;

  /// A small job still has several tasks. At 9x9 the puzzles of a task share vector lanes, which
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

std::uint64_t givens_in(const Minimal& puzzle);
std::uint64_t hash_of(const Minimal& puzzle);

/// Of puzzles that are numbered from `first`.
Tally tally_of(std::uint64_t first, std::span<const Minimal> puzzles);

/// Each thread needs its own.
class Maker {
 public:
  /// Far more than the rarest grade that may be asked for needs, which is one in a few thousand.
  static constexpr std::uint64_t max_candidates = 200'000;

  Maker(const Recipe& recipe, Isa isa);

  /// The puzzles with these numbers, or nothing if it was stopped. They last until the next call.
  /// Throws std::runtime_error if none of a puzzle's candidates has the grade.
  std::optional<std::span<const Minimal>> make(Range numbers, const std::stop_token& stop);

 private:
  std::optional<std::span<const Minimal>> candidates(std::uint64_t attempt,
                                                     const std::stop_token& stop);

  Recipe recipe_;
  Generator generator_;
  Grader grader_;
  std::vector<std::uint64_t> lacking_;  // The numbers of the puzzles that are yet to be found.
  std::vector<std::uint64_t> seeds_;
  std::vector<Minimal> chosen_;
};

}  // namespace boardbench::puzzles
