#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <thread>

#include "support.hpp"
#include "support/known_answers.hpp"
#include "workloads/sudoku/search/verify.hpp"

namespace boardbench::sudoku {
namespace {

std::vector<std::string> names_of(bool (*wanted)(const Strategy&)) {
  std::vector<std::string> names;
  for (const Strategy& strategy : strategies()) {
    if (wanted(strategy)) names.emplace_back(strategy.name);
  }
  return names;
}

class EveryStrategy : public ::testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Sudoku, EveryStrategy,
                         ::testing::ValuesIn(names_of([](const Strategy&) { return true; })),
                         [](const auto& test) { return test.param; });

class LocalSearch : public ::testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Sudoku, LocalSearch, ::testing::ValuesIn(names_of([](const Strategy& row) {
                           return !row.complete;
                         })),
                         [](const auto& test) { return test.param; });

/// The local searches that take givens.
class PuzzleStrategy : public ::testing::TestWithParam<std::string> {};
INSTANTIATE_TEST_SUITE_P(Sudoku, PuzzleStrategy,
                         ::testing::ValuesIn(names_of([](const Strategy& row) {
                           return row.takes_givens && !row.complete;
                         })),
                         [](const auto& test) { return test.param; });

bool keeps_givens(const Grid& grid, const Grid& givens) {
  return std::ranges::equal(grid.cells, givens.cells, [](Digit digit, Digit given) {
    return given == blank || digit == given;
  });
}

/// Ends the job's one restart after every so many steps, and recounts the grid that it leaves.
void expect_scores_match_recounts(Search search, const Grid& givens) {
  const Restart whole = record(search, Curves::yes).front();
  for (search.max_steps = 1; search.max_steps < std::min<std::uint64_t>(whole.steps, 2000);
       search.max_steps += 1 + search.max_steps / 8) {
    const Restart cut = record(search).front();
    ASSERT_EQ(cut.outcome, Outcome::unsolved);
    ASSERT_EQ(cut.steps, search.max_steps);
    ASSERT_EQ(cut.final_collisions, collisions(cut.grid));
    ASSERT_EQ(std::ranges::count(cut.grid.cells, blank), 0);
    ASSERT_TRUE(keeps_givens(cut.grid, givens));
  }
}

TEST_P(EveryStrategy, FillsEmptyGrids) {
  const int only_size = find_strategy(GetParam())->only_size;
  for (const Shape shape :
       {Shape{2, 2}, {2, 3}, {3, 2}, {3, 3}, {2, 5}, {4, 3}, {4, 4}, {2, 8}, {5, 5}}) {
    if (only_size != 0 && shape.size() != only_size) continue;
    for (const Restart& restart :
         record(search_of(GetParam(), shape, shape.size() < 16 ? 20 : 1))) {
      EXPECT_EQ(restart.outcome, Outcome::solved);
      EXPECT_TRUE(is_solution(restart.grid, Grid(shape)));
    }
  }
}

TEST_P(LocalSearch, ScoreMatchesARecount) {
  Search search = search_of(GetParam(), classic, 1);
  for (search.seed = 0; search.seed < 10; ++search.seed)
    expect_scores_match_recounts(search, Grid());
}

TEST_P(LocalSearch, CurvesFollowTheSameSearch) {
  const Search search = search_of(GetParam(), classic, 20);
  std::vector<Restart> restarts = record(search, Curves::yes);
  for (Restart& restart : restarts) {
    const auto curve = std::exchange(restart.curve, {});
    EXPECT_EQ(curve.front(), (CurvePoint{0, restart.start_collisions}));
    EXPECT_EQ(curve.back(), (CurvePoint{restart.steps, 0}));
    EXPECT_EQ(std::ranges::adjacent_find(curve, std::greater_equal(), &CurvePoint::step),
              curve.end());

    Search cut = search;
    cut.max_steps = curve[curve.size() / 2].step;
    EXPECT_EQ(collisions(record(cut)[restart.number].grid), curve[curve.size() / 2].collisions);
  }
  EXPECT_TRUE(restarts == record(search));
}

TEST_P(PuzzleStrategy, ScoreMatchesARecountAndGivensStay) {
  for (const Shape shape : {Shape{3, 2}, {3, 3}, {3, 4}, {8, 2}, {2, 11}}) {
    const Grid givens = make_instance(shape, 30, 1, 0, {}).value().givens;
    Search search = search_of(GetParam(), {givens}, 1);
    search.max_steps = 2000;
    expect_scores_match_recounts(search, givens);
  }
}

TEST_P(PuzzleStrategy, SolvesFullAndNearlyFullGrids) {
  const std::vector<Grid> puzzles{instance(9, 100), instance(9, 99), instance(9, 90),
                                  instance(9, 75)};
  Search search = search_of(GetParam(), puzzles, 1);
  search.policy = Policy::fixed;
  search.policy_steps = 5000;
  const std::vector<Restart> restarts = record(search, Curves::yes);
  for (const Restart& restart : restarts)
    EXPECT_TRUE(is_solution(restart.grid, puzzles[restart.number]));
  EXPECT_EQ(restarts.front().curve, (std::vector<CurvePoint>{{0, 0}}));
}

TEST_P(PuzzleStrategy, TellsUnsolvableFromUnsolvedAndGoesOn) {
  const Grid refuted = grid_from("12345678.........9");
  Search search = search_of(GetParam(), {refuted, subtly_unsolvable(), Grid()}, 1);
  search.max_steps = 100'000;
  const std::vector<Restart> restarts = record(search);
  EXPECT_EQ(restarts[0].outcome, Outcome::unsolvable);
  EXPECT_EQ(restarts[0].grid, refuted);
  EXPECT_EQ(restarts[1].outcome, Outcome::unsolved);
  EXPECT_EQ(restarts[1].steps, search.max_steps);
  EXPECT_EQ(restarts[2].outcome, Outcome::solved);
}

TEST_P(PuzzleStrategy, AnEndlessSearchStops) {
  Search search = search_of(GetParam(), {subtly_unsolvable()}, 1);
  search.max_steps = UINT64_MAX;
  std::stop_source source;
  const std::jthread stopper([&] {
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
    source.request_stop();
  });
  EXPECT_FALSE(split(search)->make_worker(best_isa())->run(0, source.get_token()));
}

TEST_P(PuzzleStrategy, APolicyStartsAfreshWithinTheBudget) {
  Search search = search_of(GetParam(), {subtly_unsolvable()}, 1);
  search.policy_steps = 3000;
  const auto after = [&](Policy policy, std::uint64_t steps) {
    search.policy = policy;
    search.max_steps = steps;
    Restart restart = record(search).front();
    EXPECT_EQ(restart.steps, steps);
    return restart;
  };
  constexpr int fresh = 60;  // A random grid scores more, and one that was searched scores less.
  EXPECT_EQ(after(Policy::fixed, 3000), after(Policy::none, 3000));
  EXPECT_LT(after(Policy::none, 3001).final_collisions, fresh);
  EXPECT_GT(after(Policy::fixed, 9001).final_collisions, fresh);
  EXPECT_LT(after(Policy::luby, 9001).final_collisions, fresh);
  EXPECT_GT(after(Policy::luby, 12'001).final_collisions, fresh);
}

TEST(Parameters, ChangeTheirStrategyAndAreSafeAtTheirLimits) {
  for (const Parameter& parameter : parameters()) {
    Search search = search_of(parameter.strategy, {subtly_unsolvable()}, 1);
    search.max_steps = 100'000;
    EXPECT_GE(search.parameters.*parameter.value, parameter.min);
    EXPECT_LE(search.parameters.*parameter.value, parameter.max);
    std::vector<Grid> grids;
    for (const double value : {parameter.min, parameter.max}) {
      search.parameters.*parameter.value = value;
      const Restart restart = record(search).front();
      EXPECT_EQ(restart.final_collisions, collisions(restart.grid)) << parameter.name;
      grids.push_back(restart.grid);
    }
    EXPECT_NE(grids[0], grids[1]) << parameter.name;
  }
}

/// The Kolmogorov-Smirnov statistic, scaled so that equal distributions pass 1.95 once in 1,000.
double scaled_distance(std::vector<std::uint64_t> first, std::vector<std::uint64_t> second) {
  std::ranges::sort(first);
  std::ranges::sort(second);
  const auto size = [](const auto& sample) { return static_cast<double>(sample.size()); };
  const auto share_up_to = [&](const auto& sample, std::uint64_t value) {
    return static_cast<double>(std::ranges::upper_bound(sample, value) - sample.begin()) /
           size(sample);
  };
  double distance = 0;
  for (const auto& sample : {first, second}) {
    for (const std::uint64_t value : sample) {
      distance =
          std::max(distance, std::abs(share_up_to(first, value) - share_up_to(second, value)));
    }
  }
  return distance / std::sqrt(1 / size(first) + 1 / size(second));
}

TEST(Climb, AgreesWithTheOriginalProgram) {
  std::array<std::vector<std::uint64_t>, 2> starts;
  std::array<std::vector<std::uint64_t>, 2> steps;
  for (const auto& row : testing::known_answers("sudoku-steps.csv")) {
    starts[0].push_back(std::stoi(row[0]));
    steps[0].push_back(std::stoi(row[1]));
  }
  for (const Restart& restart : record(search_of("climb", classic, 6000))) {
    starts[1].push_back(restart.start_collisions);
    steps[1].push_back(restart.steps);
  }
  EXPECT_LT(scaled_distance(starts[0], starts[1]), 1.95);
  EXPECT_LT(scaled_distance(steps[0], steps[1]), 1.95);

  // The test would notice a climber that did not count the same cell twice as a step.
  for (std::uint64_t& count : steps[1]) count = count * 8 / 9;
  EXPECT_GT(scaled_distance(steps[0], steps[1]), 1.95);
}

bool ever_rises(const Search& search) {
  const auto curve = record(search, Curves::yes).front().curve;
  return !std::ranges::is_sorted(curve, std::greater(), &CurvePoint::collisions);
}

TEST(Anneal, GoesUphillUnlessColdWhichClimbNeverDoes) {
  EXPECT_FALSE(ever_rises(search_of("climb", classic, 1)));
  Search search = search_of("anneal", classic, 1);
  EXPECT_TRUE(ever_rises(search));
  search.parameters.temperature = 0.01;
  EXPECT_FALSE(ever_rises(search));
}

TEST(MinimalPuzzles, AnnealAndTabuFindTheOneSolution) {
  std::vector<Grid> puzzles(12);
  for (std::size_t index = 0; index < puzzles.size(); ++index)
    puzzles[index] = minimal_puzzle(index);
  for (const auto* strategy : {"anneal", "tabu"}) {
    for (const Restart& restart : record(search_of(strategy, puzzles, 1))) {
      EXPECT_EQ(restart.grid, Backtracker::solve(puzzles[restart.number], 1).front()) << strategy;
    }
  }
}

TEST(Tabu, SolvesLargePuzzles) {
  for (const auto& [size, percent] : {std::pair{25, 45}, {49, 40}, {94, 80}, {100, 0}}) {
    const Grid givens = instance(size, percent);
    EXPECT_TRUE(is_solution(record(search_of("tabu", {givens}, 1)).front().grid, givens)) << size;
  }
}

TEST(Tabu, FindsInstancesEasyThenHardThenEasy) {
  const auto steps_at = [](int percent) {
    std::uint64_t steps = 0;
    for (int index = 0; index < 4; ++index)
      steps += record(search_of("tabu", {instance(25, percent, index)}, 1)).front().steps;
    return steps;
  };
  EXPECT_GT(steps_at(45), 10 * std::max(steps_at(10), steps_at(70)));
}

}  // namespace
}  // namespace boardbench::sudoku
