// Puzzle number k of a series is the first of its candidates that has the grade asked for. Each
// candidate has a seed of its own, so no puzzle depends on which others are made with it.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <vector>

#include "core/tasks.hpp"
#include "workloads/puzzles/generator/generator.hpp"
#include "workloads/puzzles/series.hpp"

namespace boardbench::puzzles {

std::uint64_t givens_in(const Minimal& puzzle);
std::uint64_t hash_of(const Minimal& puzzle);

/// Of puzzles that are numbered from `first`.
Tally tally_of(std::uint64_t first, std::span<const Minimal> puzzles);

/// Each thread needs its own.
class Maker {
 public:
  /// Far more than the rarest grade that may be asked for needs, which is one in a few thousand.
  static constexpr std::uint64_t max_candidates = 200'000;

  Maker(const Series& series, Isa isa);

  /// The puzzles with these numbers, or nothing if it was stopped. They last until the next call.
  /// Throws std::runtime_error if none of a puzzle's candidates has the grade.
  std::optional<std::span<const Minimal>> make(Range numbers, const std::stop_token& stop);

 private:
  std::optional<std::span<const Minimal>> candidates(std::uint64_t attempt,
                                                     const std::stop_token& stop);

  Series series_;
  Generator generator_;
  Grader grader_;
  std::vector<std::uint64_t> lacking_;  // The numbers of the puzzles that are yet to be found.
  std::vector<std::uint64_t> seeds_;
  std::vector<Minimal> chosen_;
};

}  // namespace boardbench::puzzles
