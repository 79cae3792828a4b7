#include "analysis/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "plan/questions.hpp"

namespace boardbench::analysis {
namespace {

/// By the number that pairs them.
using Efforts = std::map<int, Effort>;

double seconds_of(const RunRecord& run, Startup startup) {
  return run.time_s() + (startup == Startup::counted ? run.startup_s.value_or(0) : 0);
}

/// What each run, or each seed on average, spent and achieved.
Efforts efforts_of(const Entrant& entrant, bool by_seed, Startup startup) {
  const bool has_seeds = entrant.seeds() > 1;
  const bool bears_timeouts = entrant.bears_timeouts();
  Efforts efforts;
  for (const SummaryRow* row : entrant.rows) {
    if (row->timeouts > 0 && !bears_timeouts) continue;
    const int seed = has_seeds ? row->job().place.replicate.value() : 0;
    const auto runs = static_cast<double>(row->samples.size() + row->misses.size());
    const double weight = by_seed ? 1 / runs : 1;
    for (const auto* kind : {&row->samples, &row->misses}) {
      for (const auto& [round, sample] : *kind) {
        Effort& sum = efforts[by_seed ? seed : seed * row->series->repeats + round];
        sum.seconds += weight * seconds_of(*sample.run, startup);
        sum.successes += weight * static_cast<double>(sample.successes);
      }
    }
  }
  return efforts;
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

/// Whether luck decides its time or its success in each run, so that only totals are fair.
bool depends_on_luck(const Entrant& entrant) {
  return has_random_time(entrant.job()) ||
         std::ranges::any_of(entrant.rows, [](auto* row) { return !row->misses.empty(); });
}

std::optional<Estimate> ratio_over_rounds(const Entrant& above, const Entrant& below, double tail,
                                          Startup startup) {
  const Efforts numerator = efforts_of(above, false, startup);
  const Efforts denominator = efforts_of(below, false, startup);
  return depends_on_luck(above) || depends_on_luck(below)
             ? ratio_of_totals(numerator, denominator, tail)
             : paired_ratio(costs_of(numerator), costs_of(denominator), tail);
}

/// A side that reads no seed has its rounds for replicates, and those pair with no seed.
std::optional<Estimate> ratio_over_seeds(const Entrant& above, const Entrant& below, double tail,
                                         Startup startup) {
  const auto is_seeded = [](const Entrant& one) { return one.job().place.replicate.has_value(); };
  if (is_seeded(above) && is_seeded(below)) {
    return ratio_of_totals(efforts_of(above, true, startup), efforts_of(below, true, startup),
                           tail);
  }
  const auto replicates = [&](const Entrant& entrant) {
    std::vector<Effort> all;
    for (const auto& [number, effort] : efforts_of(entrant, is_seeded(entrant), startup)) {
      all.push_back(effort);
    }
    return all;
  };
  const std::vector<Effort> numerator = replicates(above);
  const std::vector<Effort> denominator = replicates(below);
  auto ratio = unpaired_ratio_of_costs(numerator, denominator, tail);
  const std::size_t seeds = (is_seeded(above) ? numerator : denominator).size();
  if (ratio && seeds < fewest_pairs) ratio->interval.reset();
  return ratio;
}

std::optional<Estimate> ratio_over_problems(const Entrant& above, const Entrant& below, double tail,
                                            Startup startup) {
  const auto denominators = problem_totals(below, startup);
  std::vector<double> ratios;
  for (const auto& [problem, total] : problem_totals(above, startup)) {
    const auto other = denominators.find(problem);
    if (other == denominators.end() || total.penalised_s <= 0) continue;
    if (other->second.penalised_s > 0) ratios.push_back(total.mean_s() / other->second.mean_s());
  }
  if (ratios.empty()) return std::nullopt;
  return geometric_mean(std::move(ratios), tail);
}

}  // namespace

std::size_t Entrant::seeds() const {
  const auto is_of_another_problem = [&](auto* row) { return row->job().problem != job().problem; };
  return std::ranges::find_if(rows, is_of_another_problem) - rows.begin();
}

const SummaryRow* Entrant::timed_out_row() const {
  const auto found = std::ranges::find_if(rows, [](auto* row) { return row->timeouts > 0; });
  return found == rows.end() || bears_timeouts() ? nullptr : *found;
}

std::string Entrant::description() const {
  if (!score) return first().full_description();
  const std::string params = describe(plan::variant_params(job()));
  return params.empty() ? job().method : fmt::format("{} ({})", job().method, params);
}

Words Entrant::doubts() const {
  Words all;
  for (const SummaryRow* row : rows) {
    for (const std::string& doubt : row->doubts()) {
      if (std::ranges::count(all, doubt) == 0) all.push_back(doubt);
    }
  }
  return all;
}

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
  if (above.score) return Replicates::problems;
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
                                 double tail, Startup startup) {
  if (replicates == Replicates::problems) return ratio_over_problems(above, below, tail, startup);
  if (replicates == Replicates::seeds) return ratio_over_seeds(above, below, tail, startup);
  return ratio_over_rounds(above, below, tail, startup);
}

std::optional<Estimate> ratio_within_seed(const SummaryRow& above, const SummaryRow& below) {
  auto ratio =
      ratio_of({{&above}}, {{&below}}, Replicates::rounds, std::min(above.tail(), below.tail()));
  if (ratio && (has_random_time(above.job()) || has_random_time(below.job()))) {
    ratio->interval.reset();
  }
  return ratio;
}

std::optional<double> cost_of(const Entrant& entrant) {
  Effort sum;
  for (const auto& [seed, effort] : efforts_of(entrant, true, Startup::left_out))
    sum = sum + effort;
  if (sum.successes == 0) return std::nullopt;
  const bool has_median = !entrant.score && !entrant.job().place.replicate && entrant.first().time;
  return has_median ? entrant.first().time->value / sum.successes : sum.cost();
}

std::map<std::string_view, ProblemTotal> problem_totals(const Entrant& entrant, Startup startup) {
  const double penalty_s = entrant.score.value().penalty_s;
  std::map<std::string_view, ProblemTotal> totals;
  for (const SummaryRow* row : entrant.rows) {
    ProblemTotal& total = totals[row->job().problem];
    for (const RunRecord* run : row->runs) {
      const bool is_solved = run->is_complete();
      total.penalised_s += is_solved ? seconds_of(*run, startup) : penalty_s;
      total.successes += is_solved ? 1 : 0;
      ++total.runs;
    }
    if (row->runs.empty()) {  // --drop-slow took it for a timeout.
      total.penalised_s += penalty_s;
      ++total.runs;
    }
  }
  return totals;
}

}  // namespace boardbench::analysis
