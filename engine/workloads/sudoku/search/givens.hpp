#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "workloads/sudoku/search/search.hpp"

namespace boardbench::sudoku {

/// The givens of a job's restarts, by flat number.
class Givens {
 public:
  explicit Givens(const Search& search)
      : puzzles_(search.puzzles), restarts_(search.restarts), empty_grid_(search.shape) {}

  [[nodiscard]] const Grid& of(std::uint64_t restart) const {
    return puzzles_ ? (*puzzles_)[restart / restarts_].givens : empty_grid_;
  }

  /// The first restart of the next puzzle.
  [[nodiscard]] std::uint64_t end_of_puzzle(std::uint64_t restart) const {
    return (restart / restarts_ + 1) * restarts_;
  }

 private:
  std::shared_ptr<const std::vector<Puzzle>> puzzles_;
  std::uint64_t restarts_;
  Grid empty_grid_;
};

}  // namespace boardbench::sudoku
