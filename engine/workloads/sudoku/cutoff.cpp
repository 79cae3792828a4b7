#include "workloads/sudoku/cutoff.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "core/row.hpp"

namespace boardbench::sudoku {
namespace {

constexpr std::size_t folds = 5;
constexpr int cutoffs_in_a_decade = 24;
constexpr double least_gain = 1.1;
constexpr double errors_to_advise = 4;
constexpr double endless = std::numeric_limits<double>::infinity();

/// One for each fold. A fold whose cutoff is 0 is left out.
using Cutoffs = std::array<std::uint64_t, folds>;

struct Effort {
  double spent = 0;
  double successes = 0;

  [[nodiscard]] double cost() const { return successes > 0 ? spent / successes : endless; }
};

Effort effort_of(Endings restarts, const Cutoffs& cutoffs) {
  Effort effort;
  for (std::size_t number = 0; number < restarts.size(); ++number) {
    const Ending& ending = restarts[number];
    const std::uint64_t cutoff = cutoffs[number % folds];
    effort.spent += static_cast<double>(std::min(ending.steps, cutoff));
    effort.successes += cutoff > 0 && ending.is_solved() && ending.steps <= cutoff ? 1 : 0;
  }
  return effort;
}

Cutoffs everywhere(std::uint64_t cutoff) {
  Cutoffs cutoffs;
  cutoffs.fill(cutoff);
  return cutoffs;
}

/// Numbers of two digits, a tenth apart, and last the one that cuts nothing.
std::vector<std::uint64_t> candidates_up_to(std::uint64_t longest) {
  std::vector<std::uint64_t> candidates{1, 2, 3, 4, 5, 6, 7, 8, 9};
  for (std::uint64_t unit = 1; candidates.back() < longest; unit *= 10) {
    for (int nth = 0; nth < cutoffs_in_a_decade; ++nth) {
      candidates.push_back(unit * std::lround(std::pow(10, 1 + 1.0 * nth / cutoffs_in_a_decade)));
    }
  }
  std::erase_if(candidates, [&](std::uint64_t cutoff) { return cutoff >= longest; });
  candidates.push_back(longest);
  return candidates;
}

/// By the cost plus its error, so that a few lucky early successes do not decide. Nothing if some
/// puzzle has no success.
std::optional<std::uint64_t> choose(const std::vector<Endings>& puzzles, std::uint64_t longest,
                                    std::optional<std::size_t> held_out) {
  std::pair best(endless, longest);
  for (const std::uint64_t candidate : candidates_up_to(longest)) {
    Cutoffs cutoffs = everywhere(candidate);
    if (held_out) cutoffs[*held_out] = 0;
    double cost = 0;
    double variance = 0;
    for (const Endings restarts : puzzles) {
      const Effort effort = effort_of(restarts, cutoffs);
      cost += effort.cost();
      variance += effort.cost() * effort.cost() / std::max(1.0, effort.successes);
    }
    const double bound = cost > 0 ? cost * std::exp(2 * std::sqrt(variance) / cost) : 0;
    if (cost < endless && bound <= best.first) best = {bound, candidate};
  }
  return only_if(best.first < endless, best.second);
}

/// A search without memory has its successes where it spends its steps, as a coin falls.
bool succeeds_early(const std::vector<Endings>& puzzles, std::uint64_t longest,
                    std::uint64_t cutoff) {
  double excess = 0;
  double variance = 0;
  for (const Endings restarts : puzzles) {
    const Effort whole = effort_of(restarts, everywhere(longest));
    const Effort cut = effort_of(restarts, everywhere(cutoff));
    const double due = whole.spent > 0 ? cut.spent / whole.spent : 1;
    const double seen = cut.successes / whole.successes;
    const double between = (due + seen) / 2;
    excess += whole.successes * (seen - due);
    variance += whole.successes * between * (1 - between);
  }
  return excess > errors_to_advise * std::sqrt(variance);
}

double mean_cost(const std::vector<Endings>& puzzles, const Cutoffs& cutoffs) {
  double sum = 0;
  for (const Endings restarts : puzzles) sum += effort_of(restarts, cutoffs).cost();
  return sum / static_cast<double>(puzzles.size());
}

double ample_budget(const std::vector<Endings>& puzzles, std::uint64_t cutoff) {
  double hardest = 1;
  for (const Endings restarts : puzzles) {
    hardest = std::max(hardest, effort_of(restarts, everywhere(cutoff)).cost());
  }
  return std::pow(10, std::ceil(std::log10(hardest)) + 1);
}

}  // namespace

std::optional<Advice> advise(const std::vector<Endings>& puzzles) {
  std::uint64_t longest = 1;
  for (const Endings restarts : puzzles) {
    longest = std::max(longest, std::ranges::max(restarts, {}, &Ending::steps).steps);
  }
  const std::uint64_t best = choose(puzzles, longest, std::nullopt).value_or(longest);
  Cutoffs judged;
  for (std::size_t fold = 0; fold < folds; ++fold) {
    judged[fold] = choose(puzzles, longest, fold).value_or(best);
  }
  const Advice advice{best, mean_cost(puzzles, judged), mean_cost(puzzles, everywhere(longest)),
                      ample_budget(puzzles, best)};
  const bool gains = advice.cutoff < longest && advice.without > least_gain * advice.steps;
  const auto is_no_chance = [&](std::uint64_t at) { return succeeds_early(puzzles, longest, at); };
  return only_if(gains && std::ranges::any_of(candidates_up_to(longest), is_no_chance), advice);
}

}  // namespace boardbench::sudoku
