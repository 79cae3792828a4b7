#include "workloads/sudoku/search/exact/guesser.hpp"

#include <algorithm>

namespace boardbench::sudoku::exact {

void Guesser::load(const Trail& trail, const Grid& hint, std::uint64_t seed) {
  random_ = Random(seed);
  weights_.assign(trail.needs(), 1);
  bump_ = 1;
  last_digits_.assign(hint.cells.begin(), hint.cells.end());
}

void Guesser::note_conflict(std::span<const Variable> involved, const Trail& trail) {
  for (const Variable variable : involved) {
    for (const Need need : trail.needs_of(variable)) weights_[need] += bump_;
  }
  constexpr float growth = 1.05F;
  bump_ *= growth;
  constexpr float too_large = 1e20F;
  if (bump_ < too_large) return;
  for (float& weight : weights_) weight = std::max(weight / too_large, 1 / too_large);
  bump_ /= too_large;
}

std::optional<Variable> Guesser::pick(const Trail& trail) {
  const std::optional<Need> need = most_urgent(trail);
  if (!need) return std::nullopt;
  std::optional<Variable> picked;
  auto before_pick = static_cast<int>(random_.below(trail.open(*need)));
  for (const Variable variable : trail.variables_for(*need)) {
    if (trail.holds(struck(variable))) continue;
    const Candidate candidate = trail.candidate(variable);
    if (last_digits_[candidate.cell] == candidate.digit) return variable;
    if (before_pick-- == 0) picked = variable;
  }
  return picked;
}

std::optional<Need> Guesser::most_urgent(const Trail& trail) const {
  std::optional<Need> best;
  float most = 0;
  for (Need need = 0; need < trail.needs(); ++need) {
    const float urgency = weights_[need] / static_cast<float>(trail.open(need));
    if (urgency <= most) continue;
    most = urgency;
    best = need;
  }
  return best;
}

}  // namespace boardbench::sudoku::exact
