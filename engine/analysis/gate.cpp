#include "analysis/gate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/ranking.hpp"

namespace boardbench::analysis {
namespace {

std::optional<std::string> find_missing_answer(const Entrant& entrant) {
  const Status worst = std::ranges::max(entrant.rows, {}, &SummaryRow::status)->status;
  if (worst != Status::ok)
    return fmt::format("its answer is wrong or missing ({})", name_of(worst));
  if (!std::ranges::all_of(entrant.rows, [](auto* row) { return row->time.has_value(); })) {
    return "it has no measured time";
  }
  return only_if<std::string>(!cost_of(entrant), "it has no success");
}

/// Under one seed, a gate asks about that seed alone. With an interval, a slow-down counts only if
/// it is certain that there is one.
std::optional<std::string> find_slowdown(const Entrant& entrant, const Entrant& baseline,
                                         double percent) {
  const auto ratio = entrant.rows.size() == 1 && baseline.rows.size() == 1
                         ? ratio_within_seed(entrant.first(), baseline.first())
                         : ratio_of(entrant, baseline, replicates_between(entrant, baseline),
                                    entrant.first().tail());
  if (!ratio) return fmt::format("it shares no round with {}", baseline.first().full_description());
  const double slower = 100 * (ratio->value - 1);
  if (slower <= percent || (ratio->interval && !ratio->excludes(1))) return std::nullopt;
  return fmt::format("it is {:.1f}% slower than {}, which is more than {:g}%", slower,
                     baseline.first().full_description(), percent);
}

/// The first method of whichever seed has one, unless the ranking has the baseline that was named.
const SummaryRow* baseline_of(const Entrant& entrant, const Ranking& ranking) {
  if (entrant.first().series->baseline && ranking.is_named) return ranking.baseline;
  const SummaryRow* earliest = nullptr;
  for (const SummaryRow* row : entrant.rows) {
    if (row->first_method == nullptr) continue;
    if (earliest == nullptr ||
        row->first_method->job().place.original < earliest->job().place.original) {
      earliest = row->first_method;
    }
  }
  return earliest;
}

}  // namespace

std::vector<std::string> find_regressions(const std::vector<Ranking>& rankings) {
  std::map<const SummaryRow*, const Entrant*> entrants;
  for (const Ranking& ranking : rankings) {
    for (const Standing& standing : ranking.standings) {
      for (const SummaryRow* row : standing.entrant.rows) entrants[row] = &standing.entrant;
    }
  }
  std::vector<std::string> reasons;
  for (const Ranking& ranking : rankings) {
    for (const Standing& standing : ranking.standings) {
      const Entrant& entrant = standing.entrant;
      const std::optional<double> percent = entrant.first().series->fail_above;
      if (!percent || entrant.first().status == Status::partial) continue;
      auto why = find_missing_answer(entrant);
      if (const SummaryRow* baseline = baseline_of(entrant, ranking); baseline != nullptr && !why) {
        why = find_slowdown(entrant, *entrants.at(baseline), *percent);
      }
      if (why)
        reasons.push_back(
            fmt::format("--fail-above: {}: {}", entrant.first().full_description(), *why));
    }
  }
  return reasons;
}

}  // namespace boardbench::analysis
