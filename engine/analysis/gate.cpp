#include "analysis/gate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "analysis/agreement.hpp"
#include "analysis/problem_sets.hpp"
#include "plan/pairing.hpp"

namespace boardbench::analysis {
namespace {

static_assert(plan::fewest_replicates == fewest_pairs, "planning refuses what gets no interval");

/// A run without a success is no fault where it counts against the entrant's time.
std::optional<std::string> find_missing_answer(const Entrant& entrant) {
  const Status worst = std::ranges::max(entrant.rows, {}, &SummaryRow::status)->status;
  if (entrant.score && worst == Status::failed) {
    return "it crashed on " + list_some(crashes_of(entrant));
  }
  if (worst > Status::timeout || (worst == Status::timeout && !entrant.bears_timeouts())) {
    return fmt::format("its answer is wrong or missing ({})", name_of(worst));
  }
  const auto is_untimed = [](auto* row) { return row->samples.empty() && row->misses.empty(); };
  if (std::ranges::any_of(entrant.rows, is_untimed)) return "it has no measured time";
  return only_if<std::string>(!cost_of(entrant), "it has no success");
}

/// Two that have the same one seed do the same work, and the gate asks about that seed alone.
Replicates gate_replicates(const Entrant& entrant, const Entrant& baseline) {
  const bool has_one_seed = entrant.rows.size() == 1 && baseline.rows.size() == 1 &&
                            entrant.job().place.replicate == baseline.job().place.replicate;
  return has_one_seed ? Replicates::rounds : replicates_between(entrant, baseline);
}

/// A slow-down counts if it is certain, with the start-up or without, and if the start-up does not
/// make up for it. Planning ensures an interval, unless a budget ends the rounds early.
std::optional<std::string> find_slowdown(const Entrant& entrant, const Entrant& baseline,
                                         double tail) {
  const double percent = entrant.first().series->fail_above.value();
  const std::string other = baseline.description();
  const Replicates replicates = gate_replicates(entrant, baseline);
  const auto bare = ratio_of(entrant, baseline, replicates, tail);
  const auto counted = ratio_of(entrant, baseline, replicates, tail, Startup::counted);
  if (!bare || !counted) return fmt::format("it shares no round with {}", other);
  const auto is_too_slow = [&](const Estimate& ratio) {
    return 100 * (ratio.value - 1) > percent && (!ratio.interval || ratio.excludes(1));
  };
  if (counted->value <= 1 || !(is_too_slow(*bare) || is_too_slow(*counted))) return std::nullopt;
  const bool is_startup = !is_too_slow(*bare);
  return fmt::format("{}it is {:.1f}% slower than {}, which is more than {:g}%{}",
                     is_startup ? "with its start-up, " : "",
                     100 * ((is_startup ? counted : bare)->value - 1), other, percent,
                     bare->interval ? "" : ", though there were too few runs to be sure");
}

bool is_gated(const Entrant& entrant) {
  return entrant.first().series->fail_above && entrant.first().status != Status::partial;
}

/// In the plan's order. A set of problems is judged as a whole, and a disputed question not at all.
std::vector<const Entrant*> entrants_to_compare(const std::vector<Ranking>& rankings) {
  std::vector<const Entrant*> entrants;
  for (const Ranking& ranking : rankings) {
    if (ranking.is_within_set() || !ranking.dispute.empty()) continue;
    for (const Standing& standing : ranking.standings) {
      const std::optional<Score>& score = standing.entrant.score;
      if (!score || score->problems > 0) entrants.push_back(&standing.entrant);
    }
  }
  std::ranges::stable_sort(entrants, {}, [](const Entrant* one) { return one->first().number; });
  return entrants;
}

std::set<std::string> gated_disputes(const std::vector<Ranking>& rankings) {
  std::set<std::string> messages;
  for (const Ranking& ranking : rankings) {
    if (ranking.dispute.empty()) continue;
    if (std::ranges::none_of(ranking.standings, is_gated, &Standing::entrant)) continue;
    messages.insert("--fail-above: " + ranking.dispute);
  }
  return messages;
}

}  // namespace

std::vector<std::string> find_regressions(const std::vector<Ranking>& rankings) {
  const std::vector<const Entrant*> entrants = entrants_to_compare(rankings);
  std::vector<plan::Candidate> candidates;
  candidates.reserve(entrants.size());
  for (const Entrant* entrant : entrants) {
    const SummaryRow& row = entrant->first();
    candidates.push_back({row.series, &row.setting, row.platform, cost_of(*entrant).has_value()});
  }
  const auto baselines = plan::find_gate_baselines(candidates);
  // Only a slow-down fails, so the pairs share both tails of the chance of error.
  const auto pairs = std::ranges::count_if(baselines, [](auto& one) { return one.has_value(); });
  const double share = std::min(1.0, 2.0 / static_cast<double>(std::max<std::ptrdiff_t>(pairs, 1)));

  const std::set<std::string> disputes = gated_disputes(rankings);
  std::vector<std::string> messages(disputes.begin(), disputes.end());
  for (std::size_t index = 0; index < entrants.size(); ++index) {
    const Entrant& entrant = *entrants[index];
    if (!is_gated(entrant)) continue;
    auto why = find_missing_answer(entrant);
    if (baselines[index] && !why) {
      why = find_slowdown(entrant, *entrants[*baselines[index]], share * entrant.first().tail());
    }
    if (!why) continue;
    messages.push_back(fmt::format("--fail-above: {}: {}", entrant.description(), *why));
  }
  return messages;
}

}  // namespace boardbench::analysis
