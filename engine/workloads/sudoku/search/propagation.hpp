#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "workloads/sudoku/search/digit_set.hpp"
#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku {

/// The digits that each cell may still hold, in reading order.
using Candidates = std::vector<DigitSet>;

/// Strikes out candidates that belong to no solution, by naked and hidden singles and by locked
/// candidates, until these rules find no more. It never guesses.
class Propagator {
 public:
  explicit Propagator(Shape shape);

  /// Returns false if it proves that the puzzle has no solution. A stop leaves the work half done.
  bool propagate(const Grid& givens, const std::stop_token& stop);

  /// Goes on from the last `propagate`, without one candidate.
  bool strike_out(int cell, Digit digit, const std::stop_token& stop);

  [[nodiscard]] const Candidates& candidates() const { return candidates_; }

 private:
  /// Cheapest first.
  enum class Rule : std::uint8_t { singles, locked_candidates, none };

  [[nodiscard]] std::span<const int> cells_of(int unit) const;
  void narrow(int cell, DigitSet digits);
  bool apply_rules(const std::stop_token& stop);
  bool apply_due_rule(int unit);
  bool apply_singles(int unit);
  void apply_locked_candidates(int unit, int crossing_kind);

  Shape shape_;
  std::vector<std::array<int, 3>> units_;  ///< Of each cell.
  std::vector<int> cells_;                 ///< Of each unit in turn.
  Candidates candidates_;
  std::vector<Rule> due_;  ///< For each unit, the first rule not applied since it last changed.
  std::vector<DigitSet> crossings_;  ///< Scratch space of `apply_locked_candidates`.
};

}  // namespace boardbench::sudoku
