// Besides exact values, seeded simulations of a machine that drifts and has outliers show that each
// interval holds the truth as often as it claims.
#include <gtest/gtest.h>

#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "analysis/statistics.hpp"
#include "support/normal.hpp"

namespace boardbench::analysis {
namespace {

constexpr int trials = 1000;
constexpr int fewest_covered = 930;

class NoisyMachine {
 public:
  explicit NoisyMachine(std::uint64_t seed) : random_(seed) {}

  double normal() { return testing::normal(random_); }

  /// The speed wanders by 2% a run, with a long memory.
  double next_speed() { return std::exp(drift_ = 0.98 * drift_ + 0.02 * normal()); }

  /// Skewed noise of 3%, and one run in ten takes up to thrice as long.
  double noise() {
    return std::exp(0.03 * std::abs(normal())) *
           (testing::uniform(random_) < 0.1 ? 1 + 2 * testing::uniform(random_) : 1);
  }

  /// One round of two programs, in random order, of which the second takes `ratio` times as long.
  void add_round(Rounds& first, Rounds& second, double ratio) {
    const int round = static_cast<int>(first.size());
    double speeds[] = {next_speed(), next_speed()};
    random_.shuffle<double>(speeds);
    first[round] = speeds[0] * noise();
    second[round] = ratio * speeds[1] * noise();
  }

 private:
  Random random_;
  double drift_ = 0;
};

TEST(Statistics, IntervalsUseTheRanksOfTheSignTest) {
  // The critical values of the two-sided sign test at 5%, plus one.
  const std::vector<std::pair<int, int>> ranks{{1, 0},  {5, 0},   {6, 1},    {8, 1},     {9, 2},
                                               {20, 6}, {30, 10}, {100, 40}, {1000, 469}};
  for (const auto& [count, rank] : ranks) {
    std::vector<double> samples(count);
    std::iota(samples.rbegin(), samples.rend(), 1);
    const Interval interval = estimate_median(samples).interval.value_or(Interval{0, count + 1.0});
    EXPECT_EQ(interval.low, rank) << count;
    EXPECT_EQ(interval.high, count + 1 - rank) << count;
  }
  EXPECT_EQ(samples_needed(), 6);
  EXPECT_EQ(samples_needed(sequential_tail), 8);
}

TEST(Statistics, RatiosPairOnlyTheRoundsThatBothHave) {
  EXPECT_EQ(paired_ratio({{1, 2}, {2, 90}, {3, 12}, {4, 400}}, {{1, 1}, {3, 4}, {4, 100}})->value,
            3);
  EXPECT_FALSE(paired_ratio({{1, 2}}, {{2, 1}}));
}

std::vector<Effort> efforts_in(const nlohmann::json& side) {
  std::vector<Effort> efforts;
  efforts.reserve(side["seconds"].size());
  for (std::size_t seed = 0; seed < side["seconds"].size(); ++seed) {
    efforts.push_back({side["seconds"][seed], side["successes"][seed]});
  }
  return efforts;
}

TEST(Statistics, TheJackknifeGivesTheDigitsThatTheScriptsDo) {
  const auto cases = nlohmann::json::parse(std::ifstream(TEST_DATA "/ratios.json"));
  ASSERT_FALSE(cases.empty());
  for (const nlohmann::json& one : cases) {
    const auto estimate = one.value("paired", true) ? ratio_of_costs : unpaired_ratio_of_costs;
    const Estimate ratio =
        estimate(efforts_in(one["new"]), efforts_in(one["old"]), fixed_tail).value();
    const std::vector<double> expected = one["ratio"];
    EXPECT_NEAR(ratio.value / expected[0], 1, 1e-8) << one["name"];
    EXPECT_NEAR(ratio.interval.value().low / expected[1], 1, 1e-8) << one["name"];
    EXPECT_NEAR(ratio.interval.value().high / expected[2], 1, 1e-8) << one["name"];
  }
}

TEST(Statistics, AnOutlierIsFarFromBothTheRestAndTheMedian) {
  EXPECT_EQ(count_outliers({1, 1.01, 0.99, 1, 2.1, 0.4}), 2U);
  EXPECT_EQ(count_outliers({1, 1.01, 0.99, 1, 1.6}), 0U);
  EXPECT_EQ(count_outliers({0.2, 0.6, 1, 1.7, 2.5}), 0U);
}

TEST(Coverage, OfRatiosOverAFixedNumberOfRounds) {
  for (const int rounds : {6, 7, 10, 17, 30}) {
    int covered = 0;
    for (int trial = 0; trial < trials; ++trial) {
      NoisyMachine machine(mix(rounds, trial));
      Rounds first;
      Rounds second;
      while (std::ssize(first) < rounds) machine.add_round(first, second, 1.9);
      covered += paired_ratio(second, first)->excludes(1.9) ? 0 : 1;
    }
    EXPECT_GE(covered, fewest_covered) << rounds;
  }
}

TEST(Coverage, OfRatiosWhenRoundsStopAtTheFirstNarrowInterval) {
  for (const double precision : {0.02, 0.04}) {
    int covered = 0;
    for (int trial = 0; trial < trials; ++trial) {
      NoisyMachine machine(trial);
      Rounds first;
      Rounds second;
      Estimate ratio;
      while (first.size() < 10 || (!ratio.is_within(precision) && first.size() < 200)) {
        machine.add_round(first, second, 1.1);
        ratio = *paired_ratio(second, first, sequential_tail);
      }
      covered += ratio.excludes(1.1) ? 0 : 1;
    }
    EXPECT_GE(covered, fewest_covered) << precision;
  }
}

/// The truth is the median of a run at the speeds that the machine had during the recording.
TEST(Coverage, OfTheMedianTimeWithAndWithoutEarlyStopping) {
  for (const int rounds : {6, 10, 30, 0}) {
    int covered = 0;
    for (int trial = 0; trial < trials / 2; ++trial) {
      NoisyMachine machine(mix(rounds, trial));
      std::vector<double> times;
      std::vector<double> possible;
      const auto is_enough = [&] {
        if (rounds > 0 || times.size() < 10) return std::ssize(times) == rounds && rounds > 0;
        return times.size() == 40 || estimate_median(times, sequential_tail).is_within(0.06);
      };
      while (!is_enough()) {
        const double speed = machine.next_speed();
        times.push_back(speed * machine.noise());
        for (int again = 0; again < 40; ++again) possible.push_back(speed * machine.noise());
      }
      const Estimate time = estimate_median(times, rounds > 0 ? fixed_tail : sequential_tail);
      covered += time.excludes(median(possible)) ? 0 : 1;
    }
    EXPECT_GE(covered, fewest_covered / 2) << rounds;
  }
}

TEST(Coverage, OfATotalFromTasksWhoseCostsSpanAHundredfold) {
  constexpr double spread = 1.2;
  constexpr double tasks = 1e6;
  for (const int sampled : {8, 30, 300}) {
    int covered = 0;
    for (int trial = 0; trial < trials; ++trial) {
      NoisyMachine machine(mix(sampled, trial));
      std::vector<double> costs(sampled);
      for (double& cost : costs) cost = std::exp(spread * machine.normal());
      covered +=
          estimate_total(costs, tasks).excludes(tasks * std::exp(spread * spread / 2)) ? 0 : 1;
    }
    EXPECT_GE(covered, fewest_covered) << sampled;
  }
}

}  // namespace
}  // namespace boardbench::analysis
