// Tasks, tallies, revisions and generated instances.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include "core/random.hpp"
#include "support.hpp"
#include "support/run_tasks.hpp"
#include "workloads/sudoku/search/verify.hpp"

namespace boardbench::sudoku {
namespace {

Totals totals_of(const Search& search, Isa isa = best_isa()) {
  return read_totals(testing::run_tasks(*split(search), isa));
}

/// A job that reaches most of a strategy's code.
Search varied_job(const Strategy& strategy) {
  if (!strategy.takes_givens) return search_of(strategy.name, classic, 200);
  Search search =
      search_of(strategy.name,
                {Grid(), instance(9, 35), grid_from("12345678.........9"), subtly_unsolvable()}, 5);
  search.max_steps = 40'000;
  search.count_solutions = 3;
  search.policy = Policy::luby;
  search.policy_steps = 8000;
  return search;
}

TEST(Tasks, CoverEveryRestartOnce) {
  for (const Strategy& strategy : strategies()) {
    for (const std::uint64_t restarts : {1, 15, 17, 21, 1000, 1025, 3'000'001}) {
      const Search search = search_of(strategy.name, classic, restarts);
      std::uint64_t covered = 0;
      for (std::uint64_t task = 0, tasks = split(search)->size(); task < tasks; ++task) {
        const Range block = restarts_of(search, task);
        ASSERT_EQ(block.begin, covered);
        ASSERT_GT(block.end, covered);
        covered = block.end;
      }
      EXPECT_EQ(covered, restarts);
    }
  }
}

TEST(Tasks, AreManyAndShort) {
  EXPECT_GE(split(search_of("climb", classic, 1000))->size(), 8U * 64);
  EXPECT_EQ(restarts_of(search_of("climb", Shape{7, 7}, 1'000'000), 0).size(), 1U);
  EXPECT_EQ(split(search_of("tabu", std::vector<Grid>(20), 1))->size(), 20U);

  const Search huge = search_of("scan", classic, 1'000'000'000'000);
  const std::uint64_t last = split(huge)->size() - 1;
  EXPECT_EQ(restarts_of(huge, last).end, huge.restarts);
  const auto tally = split(huge)->make_worker(best_isa())->run(last, {});
  EXPECT_EQ(read_totals(tally.value_or(Tally())).solved, 4096U);
}

TEST(Tasks, AgreeWithTheRecorderInAnyOrder) {
  for (const Strategy& strategy : strategies()) {
    const Search search = varied_job(strategy);
    const auto tasks = split(search);
    const auto worker = tasks->make_worker(best_isa());
    Tally backwards;
    for (std::uint64_t task = tasks->size(); task-- > 0;)
      backwards += worker->run(task, {}).value_or(Tally());

    Totals seen{.checksum = read_totals(backwards).checksum};
    const Range all{0, restarts_of(search, tasks->size() - 1).end};
    const auto recorded =
        Runner(search, scalar_isa()).run_in_order(all, false, {}, [&](const Restart& restart) {
          EXPECT_EQ(restart.number, seen.restarts++);
          seen.solved += restart.outcome == Outcome::solved;
          seen.unsolvable += restart.outcome == Outcome::unsolvable;
          seen.solutions += restart.solutions;
          seen.steps += restart.steps;
        });
    EXPECT_EQ(recorded, backwards) << strategy.name;
    EXPECT_EQ(read_totals(backwards), seen) << strategy.name;
  }
}

TEST(Tasks, GiveNothingOnceStoppedAndLeaveNoTrace) {
  for (const Strategy& strategy : strategies()) {
    const Search search = search_of(strategy.name, classic, 300);
    Runner runner(search, best_isa());
    std::stop_source source;
    EXPECT_FALSE(runner.run_in_order({0, 300}, false, source.get_token(),
                                     [&](const Restart&) { source.request_stop(); }));
    EXPECT_FALSE(split(search)->make_worker(best_isa())->run(0, source.get_token()));
    EXPECT_EQ(runner.run_in_order({0, 300}, false, {}, [](const Restart&) {}),
              to_tally(totals_of(search)));
  }
}

TEST(Tasks, CountAFalseSolutionAsInvalid) {
  struct Liar : Searcher {
    bool run(const Block& block, const std::stop_token&, const Visitor& visit) override {
      visit({.number = block.restarts.begin,
             .outcome = Outcome::solved,
             .grid = instance(9, 100),
             .curve = {}});
      return true;
    }
  };
  Strategy lying;
  lying.make_searcher = [](const Search&, Isa) -> std::unique_ptr<Searcher> {
    return std::make_unique<Liar>();
  };
  Search search = search_of("climb", {instance(9, 50), instance(9, 50, 1)}, 1);
  search.strategy = &lying;
  EXPECT_EQ(totals_of(search).solved, 2U);
  EXPECT_EQ(totals_of(search).invalid, 1U);
}

TEST(Restarts, DependOnlyOnSeedPuzzleAndNumber) {
  for (const Strategy& strategy : strategies()) {
    const std::vector<Restart> more = record(search_of(strategy.name, classic, 21));
    for (const int count : {1, 15, 17}) {
      EXPECT_TRUE(std::ranges::equal(record(search_of(strategy.name, classic, count)),
                                     std::span(more).first(count)));
    }
  }
  const std::vector<Grid> twins(2);
  const std::vector<Restart> two_each = record(search_of("tabu", twins, 2));
  EXPECT_EQ(two_each[3].grid, record(search_of("tabu", twins, 5))[6].grid);
  EXPECT_NE(two_each[0].grid, two_each[2].grid);
}

TEST(Restarts, OfNeighbouringSeedsHaveNothingInCommon) {
  for (const Strategy& strategy : strategies()) {
    Search search = search_of(strategy.name, classic, 100);
    std::set<std::string> grids;
    for (search.seed = 0; search.seed < 3; ++search.seed) {
      for (const Restart& restart : record(search)) grids.insert(key_of(restart.grid));
    }
    EXPECT_EQ(grids.size(), 300U) << strategy.name;
  }
}

// If this fails, stored results no longer match: raise the revision as well as the numbers here.
TEST(Revisions, PinTasksAndResults) {
  struct Pin {
    int revision;
    std::uint64_t tasks_of_a_million;
    std::uint64_t checksum;
  };
  const std::map<std::string_view, Pin> pins{
      {"climb", {1, 3135, 0x7795d11a53f8a558}},  {"scan", {1, 513, 0xc340c73e43746884}},
      {"anneal", {1, 3135, 0x677c815e06079df9}}, {"tabu", {1, 3135, 0x453dc81acc18363b}},
      {"exact", {1, 513, 0x5b7873a138d0c4b3}},
  };
  for (const Strategy& strategy : strategies()) {
    SCOPED_TRACE(strategy.name);
    const Pin& pin = pins.at(strategy.name);
    EXPECT_EQ(strategy.revision, pin.revision);
    EXPECT_EQ(split(search_of(strategy.name, classic, 1'000'000))->size(), pin.tasks_of_a_million);
    for (const Isa isa : isa_variants())
      EXPECT_EQ(totals_of(varied_job(strategy), isa).checksum, pin.checksum) << isa.name;
  }
}

// If this fails, jobs with generated givens have changed: raise every strategy that takes givens.
TEST(Revisions, PinTheInstances) {
  std::uint64_t hash = 0;
  for (const int size : {4, 6, 9, 25}) {
    for (const Digit digit : instance(size, 45, size).cells) hash = mix(hash, digit);
  }
  EXPECT_EQ(hash, 0x93ec3eb2ee86b8de);
}

TEST(Instances, KeepTheirShareOfOneSolution) {
  for (const int size : {4, 6, 9, 10, 14, 16, 27, 36}) {
    const Grid solution = instance(size, 100);
    for (const int percent : {0, 1, 45, 99, 100}) {
      const Grid givens = instance(size, percent);
      const auto kept = size * size - std::ranges::count(givens.cells, blank);
      EXPECT_NEAR(static_cast<double>(kept), size * size * percent / 100.0, 0.5);
      EXPECT_TRUE(is_solution(solution, givens));
    }
  }
}

TEST(Instances, DifferByIndexAndSeed) {
  EXPECT_NE(instance(9, 45, 0), instance(9, 45, 1));
  EXPECT_NE(make_instance(classic, 45, 2, 0, {}).value_or(Puzzle()).givens, instance(9, 45, 0));
}

TEST(Instances, AreNothingOnceStopped) {
  std::stop_source source;
  source.request_stop();
  EXPECT_FALSE(make_instance({10, 10}, 45, 1, 0, source.get_token()));
}

}  // namespace
}  // namespace boardbench::sudoku
