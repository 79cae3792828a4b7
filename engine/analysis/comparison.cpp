#include "analysis/comparison.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

namespace boardbench::analysis {
namespace {

using Efforts = std::map<int, Effort>;

/// What each run, or each seed on average, spent and achieved, under the number that pairs it.
Efforts efforts_of(const Entrant& entrant, Replicates replicates) {
  Efforts efforts;
  for (const SummaryRow* row : entrant.rows) {
    if (!row->time) continue;
    const bool by_seed = replicates == Replicates::seeds;
    const int seed = entrant.rows.size() > 1 ? row->job().place.replicate.value() : 0;
    const double weight = by_seed ? 1 / static_cast<double>(row->samples.size()) : 1;
    for (const auto& [round, sample] : row->samples) {
      Effort& sum = efforts[by_seed ? seed : seed * int{plan::max_runs} + round];
      sum.seconds += weight * sample.run->wall_s;
      sum.successes += weight * static_cast<double>(sample.successes);
    }
  }
  return efforts;
}

/// Pairs a deterministic series' one result with each seed of the random one.
void spread_over_seeds(const Entrant& entrant, Efforts& own, const Efforts& other) {
  if (entrant.job().place.replicate || own.empty()) return;
  for (const auto& [seed, effort] : other) own.try_emplace(seed, own.begin()->second);
}

std::optional<Estimate> ratio_of_totals(const Efforts& above, const Efforts& below, double tail) {
  std::vector<Effort> numerator;
  std::vector<Effort> denominator;
  for (const auto& [pair, effort] : above) {
    if (!below.contains(pair)) continue;
    numerator.push_back(effort);
    denominator.push_back(below.at(pair));
  }
  return ratio_of_costs(numerator, denominator, tail);
}

Rounds costs_of(const Efforts& efforts) {
  Rounds costs;
  for (const auto& [pair, effort] : efforts) {
    if (effort.successes > 0) costs[pair] = effort.cost();
  }
  return costs;
}

bool either_has_random_time(const Job& first, const Job& second) {
  return has_random_time(first) || has_random_time(second);
}

}  // namespace

std::vector<Entrant> entrants_of(const Summary& summary) {
  std::map<std::tuple<std::uint64_t, int, Setting>, std::size_t> places;
  std::vector<Entrant> entrants;
  for (const SummaryRow& row : summary) {
    const auto [place, is_new] =
        places.try_emplace({row.job().place.original, row.platform, row.setting}, entrants.size());
    if (is_new) entrants.emplace_back();
    entrants[place->second].rows.push_back(&row);
  }
  return entrants;
}

Replicates replicates_between(const Entrant& above, const Entrant& below) {
  const auto replays_seed = [](const Entrant& entrant) {
    // A race draws new walkers in each round, but not the instances that were prepared for it.
    const bool draws_each_round = has_random_time(entrant.job()) && entrant.rows.size() == 1 &&
                                  !entrant.job().parts.preparation;
    return entrant.job().place.replicate && !draws_each_round;
  };
  const bool is_same_work = above.job().place.original == below.job().place.original;
  return !is_same_work && (replays_seed(above) || replays_seed(below)) ? Replicates::seeds
                                                                       : Replicates::rounds;
}

std::optional<Estimate> ratio_of(const Entrant& above, const Entrant& below, Replicates replicates,
                                 double tail) {
  Efforts numerator = efforts_of(above, replicates);
  Efforts denominator = efforts_of(below, replicates);
  if (replicates == Replicates::seeds) {
    spread_over_seeds(above, numerator, denominator);
    spread_over_seeds(below, denominator, numerator);
  } else if (!either_has_random_time(above.job(), below.job())) {
    return paired_ratio(costs_of(numerator), costs_of(denominator), tail);
  }
  return ratio_of_totals(numerator, denominator, tail);
}

std::optional<Estimate> ratio_within_seed(const SummaryRow& above, const SummaryRow& below) {
  auto ratio =
      ratio_of({{&above}}, {{&below}}, Replicates::rounds, std::min(above.tail(), below.tail()));
  if (ratio && either_has_random_time(above.job(), below.job())) ratio->interval.reset();
  return ratio;
}

std::optional<double> cost_of(const Entrant& entrant) {
  Effort sum;
  for (const auto& [seed, effort] : efforts_of(entrant, Replicates::seeds)) sum = sum + effort;
  if (sum.successes == 0) return std::nullopt;
  return entrant.job().place.replicate ? sum.cost() : entrant.first().time->value / sum.successes;
}

}  // namespace boardbench::analysis
