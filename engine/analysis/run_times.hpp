// What a random search costs for each success, and when it should give up and start afresh. With a
// cutoff T it costs E[min(X, T)] / P(X <= T) on average (Luby, Sinclair and Zuckerman, 1993).
//
// An attempt stays on its problem, so each problem's cost is worked out and then averaged. Pooled,
// a mix of easy and hard problems would look like a search that gets stuck. Costs are whole
// numbers, such as steps or microseconds.
#pragma once

#include <optional>
#include <set>

#include "analysis/statistics.hpp"
#include "core/attempts.hpp"

namespace boardbench::analysis {

struct Cutoff {
  double limit = 0;
  Estimate cost;  ///< For each success, judged on attempts that had no part in choosing the limit.
  Estimate gain;  ///< The cost without the cutoff, over the cost with it.
  double budget = 0;  ///< A power of ten within which the hardest problem is all but surely solved.
};

struct Advice {
  std::size_t attempts = 0;  ///< At the problems that were solved at all. No others are used.
  std::size_t problems = 0;
  std::size_t unsolved_problems = 0;
  bool some_gave_up = false;
  Estimate uncut_cost;           ///< For each success.
  std::optional<Cutoff> cutoff;  ///< The best, if any is shown to help.
};

/// Nothing if no attempt succeeded, or none cost anything.
std::optional<Advice> advise(const std::set<Attempt>& attempts);

}  // namespace boardbench::analysis
