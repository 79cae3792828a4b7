// The advice on restarts, on seeded samples from distributions whose answers are known.
#include "analysis/run_times.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <functional>
#include <nlohmann/json.hpp>

#include "core/random.hpp"

namespace boardbench::analysis {
namespace {

/// A search whose chance of still running after so many steps is known.
class KnownSearch {
 public:
  KnownSearch(const std::function<double(double)>& still_running, double budget) {
    constexpr int points = 4000;
    for (int point = 0; point <= points; ++point) {
      const double steps = std::pow(budget, 1.0 * point / points);
      const double running = still_running(steps);
      spent_.push_back(spent_.back() +
                       (steps - steps_.back()) * (running + 1 - solved_.back()) / 2);
      steps_.push_back(steps);
      solved_.push_back(1 - running);
    }
  }

  /// A problem for each scale, which multiplies its steps.
  [[nodiscard]] std::set<Attempt> draw(Random& random, std::uint64_t attempts,
                                       const std::vector<double>& scales = {1}) const {
    std::set<Attempt> drawn;
    for (std::uint64_t problem = 0; problem < scales.size(); ++problem) {
      for (std::uint64_t number = 0; number < attempts; ++number) {
        const double chance = std::ldexp(random.next() >> 11, -53);
        const std::size_t point = std::ranges::lower_bound(solved_, chance) - solved_.begin();
        const double steps = steps_[std::min(point, steps_.size() - 1)] * scales[problem];
        drawn.insert({problem, number, std::ceil(steps), point < steps_.size()});
      }
    }
    return drawn;
  }

  [[nodiscard]] double cost(double cutoff = HUGE_VAL) const {
    const std::size_t point = std::ranges::upper_bound(steps_, cutoff) - steps_.begin() - 1;
    return spent_[point] / solved_[point];
  }

  [[nodiscard]] double least_cost() const {
    double least = cost();
    for (const double cutoff : steps_) least = std::min(least, cost(cutoff));
    return least;
  }

 private:
  std::vector<double> steps_{0}, solved_{0}, spent_{0};
};

double exponential(double steps) { return std::exp(-steps / 1000); }
double log_normal(double steps) { return std::erfc(std::log(steps / 1000) / 1.5 / M_SQRT2) / 2; }
double pareto(double steps) { return std::min(1.0, std::pow(500 / steps, 0.8)); }
double often_stuck(double steps) {
  const double x = steps / 500;
  return 0.4 + 0.6 * std::exp(-x) * (1 + x + x * x / 2);
}

constexpr int samples_drawn = 100;

bool covers(const Estimate& estimate, double truth) { return !estimate.excludes(truth); }

TEST(Advice, IsNearlyTheBestCutoffForAHeavyTailAndItsIntervalsCover) {
  for (const KnownSearch& search :
       {KnownSearch(log_normal, 1e9), KnownSearch(pareto, 1e6), KnownSearch(often_stuck, 2e5)}) {
    Random random(1);
    const double least = search.least_cost();
    int uncut = 0, cut = 0, gain = 0, nearly_best = 0;
    for (int trial = 0; trial < samples_drawn; ++trial) {
      const Advice advice = advise(search.draw(random, 500)).value();
      const double cost = search.cost(advice.cutoff.value().limit);
      uncut += covers(advice.uncut_cost, search.cost());
      cut += covers(advice.cutoff->cost, cost);
      gain += covers(advice.cutoff->gain, search.cost() / cost);
      nearly_best += cost <= 1.1 * least;
      EXPECT_LE(cost, 1.2 * least);
    }
    EXPECT_GE(std::min({uncut, cut, gain, nearly_best}), 0.93 * samples_drawn)
        << uncut << ' ' << cut << ' ' << gain << ' ' << nearly_best;
  }
}

TEST(Advice, HasNoCutoffForASearchWithoutMemory) {
  for (const double budget : {700.0, 1e8}) {
    const KnownSearch search(exponential, budget);
    Random random(1);
    int covered = 0;
    for (int trial = 0; trial < samples_drawn; ++trial) {
      const Advice advice = advise(search.draw(random, 500)).value();
      EXPECT_FALSE(advice.cutoff);
      covered += covers(advice.uncut_cost, 1000);
    }
    EXPECT_GE(covered, 0.93 * samples_drawn);
  }
}

TEST(Advice, DoesNotFlatterItself) {
  const KnownSearch search(often_stuck, 2e5);
  Random random(2);
  double promised = 0, truth = 0;
  for (int trial = 0; trial < samples_drawn; ++trial) {
    const Cutoff cutoff = advise(search.draw(random, 60)).value().cutoff.value();
    promised += cutoff.cost.value;
    truth += search.cost(cutoff.limit);
  }
  EXPECT_GT(promised, 0.98 * truth);
}

TEST(Advice, IsNotSpoiltByProblemsWithOneSuccessOrNone) {
  const KnownSearch search(often_stuck, 2e5);
  Random random(4);
  std::set<Attempt> attempts = search.draw(random, 10, std::vector(20, 1.0));
  for (std::uint64_t number = 0; number < 10; ++number) {
    attempts.insert({20, number, number == 0 ? 1500 : 2e5, number == 0});
    attempts.insert({21, number, 2e5, false});
  }
  const Advice advice = advise(attempts).value();
  EXPECT_EQ(advice.unsolved_problems, 1);
  EXPECT_LT(advice.cutoff.value().cost.value, 2 * search.least_cost());
}

TEST(Advice, TakesAMixOfEasyAndHardProblemsForNoReasonToRestart) {
  Random random(3);
  const auto attempts = KnownSearch(exponential, 1e8).draw(random, 400, {1, 10, 100});
  EXPECT_FALSE(advise(attempts).value().cutoff);
  std::set<Attempt> pooled;
  for (const Attempt& each : attempts) pooled.insert({0, pooled.size(), each.cost, each.solved});
  EXPECT_TRUE(advise(pooled).value().cutoff);
}

TEST(Advice, NeedsASuccessAndSomeCost) {
  EXPECT_FALSE(advise({{0, 0, 100, false}}));
  EXPECT_FALSE(advise({{0, 0, 0, true}, {0, 1, 0, true}}));
}

TEST(ExpectedCost, HasTheDigitsOfTheReport) {
  const auto cases = nlohmann::json::parse(std::ifstream(TEST_DATA "/expected-cost.json"));
  ASSERT_FALSE(cases.empty());
  for (const auto& each : cases) {
    std::set<Attempt> attempts;
    for (const double cost : each["solved"]) attempts.insert({0, attempts.size(), cost, true});
    for (const double cost : each["unsolved"]) attempts.insert({0, attempts.size(), cost, false});
    const Estimate found = advise(attempts).value().uncut_cost;
    EXPECT_NEAR(found.value / each["cost"].get<double>(), 1, 1e-7);
    EXPECT_NEAR(found.interval->low / each["low"].get<double>(), 1, 1e-7);
    EXPECT_NEAR(found.interval->high / each["high"].get<double>(), 1, 1e-7);
  }
}

}  // namespace
}  // namespace boardbench::analysis
