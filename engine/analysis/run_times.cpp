#include "analysis/run_times.hpp"

#include <algorithm>
#include <array>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <limits>
#include <map>

namespace boardbench::analysis {
namespace {

constexpr std::size_t folds = 5;
constexpr int cutoffs_in_a_decade = 24;
constexpr double least_gain = 1.1;
constexpr double errors_to_advise = 4;
constexpr double endless = std::numeric_limits<double>::infinity();

using Problem = std::vector<Attempt>;
using Problems = std::vector<Problem>;

/// A limit for each fold of the attempts. A fold whose limit is 0 is left out.
using Limits = std::array<double, folds>;

Limits everywhere(double limit) {
  Limits limits;
  limits.fill(limit);
  return limits;
}

struct Totals {
  double spent = 0;
  double successes = 0;

  [[nodiscard]] double cost() const { return successes > 0 ? spent / successes : endless; }
};

Totals cut(const Attempt& attempt, const Limits& limits) {
  const double limit = limits[attempt.number % folds];
  const bool is_in_time = limit > 0 && attempt.solved && attempt.cost <= limit;
  return {std::min(attempt.cost, limit), is_in_time ? 1.0 : 0.0};
}

Totals cut(const Problem& problem, const Limits& limits) {
  Totals sum;
  for (const Attempt& attempt : problem) {
    const Totals own = cut(attempt, limits);
    sum.spent += own.spent;
    sum.successes += own.successes;
  }
  return sum;
}

/// Numbers of two digits, a tenth apart, and last the one that cuts nothing.
std::vector<double> candidates_up_to(double longest) {
  std::vector<double> candidates{1, 2, 3, 4, 5, 6, 7, 8, 9};
  for (std::uint64_t unit = 1; candidates.back() < longest; unit *= 10) {
    for (int nth = 0; nth < cutoffs_in_a_decade; ++nth) {
      const double leading = std::round(std::pow(10, 1 + 1.0 * nth / cutoffs_in_a_decade));
      candidates.push_back(leading * static_cast<double>(unit));
    }
  }
  std::erase_if(candidates, [&](double limit) { return limit >= longest; });
  candidates.push_back(longest);
  return candidates;
}

/// The limit with the least cost plus error, so that a few lucky early successes do not decide.
/// Nothing if some problem has no success outside the fold that is held out.
std::optional<double> best_limit(const Problems& problems, double longest,
                                 std::optional<std::size_t> held_out) {
  std::optional<double> best;
  double least_bound = endless;
  for (const double candidate : candidates_up_to(longest)) {
    Limits limits = everywhere(candidate);
    if (held_out) limits[*held_out] = 0;
    double cost = 0;
    double variance = 0;
    for (const Problem& problem : problems) {
      const Totals totals = cut(problem, limits);
      cost += totals.cost();
      variance += totals.cost() * totals.cost() / std::max(1.0, totals.successes);
    }
    const double bound = cost > 0 ? cost * std::exp(2 * std::sqrt(variance) / cost) : 0;
    if (cost == endless || bound > least_bound) continue;
    best = candidate;
    least_bound = bound;
  }
  return best;
}

/// Whether more successes come before the limit than chance explains. A search without memory has
/// the same share of its successes there as of its cost, and gains nothing by starting afresh.
bool succeeds_early(const Problems& problems, double limit) {
  double excess = 0;
  double variance = 0;
  for (const Problem& problem : problems) {
    const Totals whole = cut(problem, everywhere(endless));
    const Totals early = cut(problem, everywhere(limit));
    const double due = whole.spent > 0 ? early.spent / whole.spent : 1;
    const double seen = early.successes / whole.successes;
    const double between = (due + seen) / 2;
    excess += whole.successes * (seen - due);
    variance += whole.successes * between * (1 - between);
  }
  return excess > errors_to_advise * std::sqrt(variance);
}

/// A sample of a heavy tail usually lacks its longest runs, and the more so the further its own
/// longest lies from the typical one. For an exponential this is three times that longest.
double longest_unseen(const std::vector<double>& costs) {
  constexpr double most_times_longer = 8;
  double logs = 0;
  for (const double cost : costs) logs += std::log1p(cost);
  const double typical = std::exp(logs / static_cast<double>(costs.size()));
  const double longest = std::ranges::max(costs);
  return longest * std::min(std::sqrt(longest / typical), most_times_longer);
}

/// The mean cost for each success. The interval is Student's for the logarithm and, like Clopper
/// and Pearson's, allows for one more attempt at either end: a success at once, or a long failure
/// within the budget. `expected_cost` in the report's run_times.py gives the same digits.
Estimate expected_cost(const Problems& problems, const Limits& limits, double budget) {
  constexpr double tail = 0.02;  // Under 2.5%, since the variance is itself only an estimate.
  double total = 0;
  double with_a_quick_success = 0;
  double variance = 0;
  double freedom = 0;
  double fewest_successes = endless;
  std::vector<double> costs;
  for (const Problem& problem : problems) {
    const Totals totals = cut(problem, limits);
    total += totals.cost();
    with_a_quick_success += totals.spent / (totals.successes + 1);
    freedom += totals.successes - 1;
    fewest_successes = std::min(fewest_successes, totals.successes);
    for (const Attempt& attempt : problem) {
      const Totals own = cut(attempt, limits);
      variance += std::pow((own.spent - totals.cost() * own.successes) / totals.successes, 2);
      costs.push_back(own.spent);
    }
  }
  if (total == endless) return {endless};
  const double unseen = std::min(budget, longest_unseen(costs)) / fewest_successes;
  const double errors = quantile(boost::math::students_t(std::max(1.0, freedom)), 1 - tail);
  const double most = total + unseen;
  const Interval interval{with_a_quick_success * std::exp(-errors * std::sqrt(variance) / total),
                          most * std::exp(errors * std::sqrt(variance + unseen * unseen) / most)};
  return Estimate{total, interval}.times(1.0 / static_cast<double>(problems.size()));
}

/// The errors of the two logarithms add as squares.
Estimate quotient(const Estimate& top, const Estimate& bottom) {
  const auto below = [](const Estimate& of) { return std::log(of.value / of.interval->low); };
  const auto above = [](const Estimate& of) { return std::log(of.interval->high / of.value); };
  const double value = top.value / bottom.value;
  return {value, Interval{value / std::exp(std::hypot(below(top), above(bottom))),
                          value * std::exp(std::hypot(above(top), below(bottom)))}};
}

double ample_budget(const Problems& problems, double limit) {
  double hardest = 1;
  for (const Problem& problem : problems) {
    hardest = std::max(hardest, cut(problem, everywhere(limit)).cost());
  }
  return std::pow(10, std::ceil(std::log10(hardest)) + 1);
}

std::optional<Cutoff> helpful_cutoff(const Problems& problems, double longest,
                                     const Estimate& uncut_cost) {
  const double limit = best_limit(problems, longest, std::nullopt).value();
  const auto is_no_chance = [&](double early) { return succeeds_early(problems, early); };
  if (limit == longest || std::ranges::none_of(candidates_up_to(longest), is_no_chance)) {
    return std::nullopt;
  }
  // Each fold is judged at the limit that the other folds choose, so the cost does not flatter.
  Limits held_out;
  for (std::size_t fold = 0; fold < folds; ++fold) {
    held_out[fold] = best_limit(problems, longest, fold).value_or(limit);
  }
  Estimate cost = expected_cost(problems, held_out, limit);
  if (uncut_cost.value <= least_gain * cost.value) return std::nullopt;
  const Interval own = expected_cost(problems, everywhere(limit), limit).interval.value();
  cost.interval = {std::min(cost.interval->low, own.low), std::max(cost.interval->high, own.high)};
  return Cutoff{limit, cost, quotient(uncut_cost, cost), ample_budget(problems, limit)};
}

}  // namespace

std::optional<Advice> advise(const std::set<Attempt>& attempts) {
  std::map<std::uint64_t, Problem> by_problem;
  for (const Attempt& attempt : attempts) by_problem[attempt.problem].push_back(attempt);

  Advice advice;
  Problems problems;
  double longest = 0;
  for (const auto& [number, problem] : by_problem) {
    if (std::ranges::none_of(problem, &Attempt::solved)) continue;
    problems.push_back(problem);
    advice.attempts += problem.size();
    advice.some_gave_up |= !std::ranges::all_of(problem, &Attempt::solved);
    longest = std::max(longest, std::ranges::max(problem, {}, &Attempt::cost).cost);
  }
  if (longest == 0) return std::nullopt;
  advice.problems = problems.size();
  advice.unsolved_problems = by_problem.size() - problems.size();
  // Attempts that gave up show the budget. Without any, a longer run may lie beyond the sample.
  const double budget = advice.some_gave_up ? longest : endless;
  advice.uncut_cost = expected_cost(problems, everywhere(longest), budget);
  advice.cutoff = helpful_cutoff(problems, longest, advice.uncut_cost);
  return advice;
}

}  // namespace boardbench::analysis
