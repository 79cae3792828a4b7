// A puzzle as an exact cover. Every free cell needs a digit, and every row, column and box needs
// each digit that it lacks. A candidate meets four of these needs, and a solution is a choice of
// candidates that meets every need once.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "workloads/sudoku/search/propagation.hpp"

namespace boardbench::sudoku {

/// A cell's need has the cell's number. Those of the units follow, digit by digit.
using Need = std::uint32_t;

struct Candidate {
  std::uint16_t cell = 0;
  std::uint16_t digit = blank;
};

class ExactCover {
 public:
  explicit ExactCover(Shape shape);

  /// Lists the candidates of the cells that have several. A stop leaves the work half done.
  void load(const Candidates& candidates, const std::stop_token& stop);

  /// Every need has a number below this.
  [[nodiscard]] std::size_t need_limit() const { return first_candidate_.size() - 1; }
  [[nodiscard]] std::span<const Need> free_cells() const {
    return std::span(needs_).first(needs_.size() / 4);
  }
  /// Those that propagation has left, the cells' first.
  [[nodiscard]] std::span<const Need> needs() const { return needs_; }

  /// The needs of its cell, row, column and box.
  [[nodiscard]] std::array<Need, 4> needs_of(Candidate candidate) const {
    const auto [row, column, box] = unit_needs_[candidate.cell];
    const Need digit = candidate.digit;
    return {candidate.cell, row + digit, column + digit, box + digit};
  }

  [[nodiscard]] std::span<const Candidate> candidates_for(Need need) const {
    return {candidates_.data() + first_candidate_[need],
            candidates_.data() + first_candidate_[need + 1]};
  }

 private:
  template <typename Action>
  void for_each_pair(const Candidates& candidates, const std::stop_token& stop,
                     Action action) const;

  /// For each cell, the needs of its units less the digit.
  std::vector<std::array<std::uint16_t, 3>> unit_needs_;
  std::vector<Need> needs_;
  std::vector<Candidate> candidates_;  ///< Of each need in turn.
  std::vector<std::uint32_t> first_candidate_;
};

}  // namespace boardbench::sudoku
