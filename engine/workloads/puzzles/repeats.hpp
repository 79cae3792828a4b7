// Small grids have few minimal puzzles, so a series may hold one twice.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace boardbench::puzzles {

/// Counts the repeats among a series' first puzzles, by their hashes.
class Repeats {
 public:
  explicit Repeats(std::uint64_t count = 0) : hashes_(std::min(count, most_puzzles)) {}

  /// Each puzzle has a place of its own, so threads need no lock.
  void note(std::uint64_t number, std::uint64_t hash) {
    if (number < hashes_.size()) hashes_[number] = hash;
  }

  /// About those that were noted. Empty if they all differ.
  [[nodiscard]] std::string sentence() const {
    std::vector<std::uint64_t> noted = hashes_;
    std::erase(noted, 0);
    std::ranges::sort(noted);
    const std::size_t repeats = noted.end() - std::unique(noted.begin(), noted.end());
    if (repeats == 0) return {};
    return fmt::format("{} of {} puzzles {} of an earlier one; {} are distinct.", repeats,
                       noted.size(), repeats == 1 ? "is a repeat" : "are repeats",
                       noted.size() - repeats);
  }

 private:
  static constexpr std::uint64_t most_puzzles = 1'000'000;

  std::vector<std::uint64_t> hashes_;
};

}  // namespace boardbench::puzzles
