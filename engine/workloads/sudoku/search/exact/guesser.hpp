#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "workloads/sudoku/search/exact/trail.hpp"

namespace boardbench::sudoku::exact {

/// Picks guesses: a need with few candidates and a part in recent conflicts, and for it a candidate
/// that its cell had last, or else one at random.
class Guesser {
 public:
  /// The cells count as having had the digits of `hint`.
  void load(const Trail& trail, const Grid& hint, std::uint64_t seed);

  void note_conflict(std::span<const Variable> involved, const Trail& trail);
  void note_choice(Candidate candidate) { last_digits_[candidate.cell] = candidate.digit; }

  /// Nothing if every need is met.
  std::optional<Variable> pick(const Trail& trail);

 private:
  [[nodiscard]] std::optional<Need> most_urgent(const Trail& trail) const;

  Random random_{0};
  std::vector<float> weights_;  ///< By need.
  float bump_ = 1;              ///< It grows, which makes old conflicts fade.
  std::vector<std::uint16_t> last_digits_;
};

}  // namespace boardbench::sudoku::exact
