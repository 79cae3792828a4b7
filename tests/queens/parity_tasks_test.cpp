// Whole tasks of `parity`: what they cover, and their tallies on every route and instruction set.
#include <gtest/gtest.h>

#include <map>
#include <memory>

#include "queens/effort.hpp"
#include "workloads/queens/kernels/parity/counter.hpp"
#include "workloads/queens/kernels/parity/limits.hpp"
#include "workloads/queens/kernels/parity/moments.hpp"
#include "workloads/queens/kernels/parity/recount.hpp"

namespace boardbench::queens::parity {
namespace {

int even_queens(const Plan& plan, const Task& task) {
  return std::popcount(plan.even()[task.rows.even].sets.front());
}

/// Returns the task's solutions.
std::uint64_t expect_routes_agree(const Plan& plan, const Task& task) {
  const std::uint64_t expected = recount(plan, task, {});
  for (const Isa isa : isa_variants()) {
    EXPECT_EQ(count_in_tables(plan, task, *std::make_unique<Workspace>(isa), {}), expected)
        << isa.name << ", size " << plan.board_size() << ", class " << even_queens(plan, task);
  }
  return expected;
}

TEST(ParityTasks, HaveOneTallyOnEveryRoute) {
  for (int size = 1; size <= (testing::fast_build ? 14 : 12); ++size) {
    const Plan plan(size);
    for (std::uint64_t task = 0; task < plan.size(); ++task) {
      expect_routes_agree(plan, plan.task(task));
    }
  }
}

/// The first task of each class, cut down to its last necklaces of columns that have a weight.
std::map<int, Task> light_tasks(const Plan& plan) {
  std::map<int, Task> tasks;
  for (int queens = 1; queens <= plan.even().length(); ++queens) {
    // Classes are in order, so bisection finds the first task of this one.
    std::uint64_t first = 0;
    for (std::uint64_t step = std::bit_ceil(plan.size()); step > 0; step /= 2) {
      if (first + step <= plan.size() && even_queens(plan, plan.task(first + step - 1)) < queens) {
        first += step;
      }
    }
    if (first == plan.size()) break;
    const Axis rows = plan.task(first).rows;
    if (even_queens(plan, plan.task(first)) != queens) continue;
    for (int even = plan.even().first_of_size(queens); even <= rows.even; ++even) {
      const int odd_queens = queens - plan.board_size() % 2;
      for (int odd = plan.odd().first_of_size(odd_queens);
           odd < plan.odd().first_of_size(odd_queens + 1); ++odd) {
        if (plan.weight(rows, {even, odd}) > 0) tasks[queens] = {rows, {even}, {odd}};
      }
    }
  }
  return tasks;
}

TEST(ParityTasks, HaveOneTallyInLightTasksOfLargeBoards) {
  for (const auto& [size, queens] : {std::pair{19, 7}, {20, 6}, {21, 4}, {24, 6}, {28, 7}}) {
    if (!testing::fast_build && size > 20) break;
    const Plan plan(size);
    EXPECT_GT(expect_routes_agree(plan, light_tasks(plan).at(queens)), 0U) << size;
  }
}

// It takes several minutes. Run it with --gtest_also_run_disabled_tests.
TEST(ParityTasks, DISABLED_HaveOneTallyInALightTaskOfEveryClass) {
  for (int size = 15; size <= max_size; ++size) {
    const Plan plan(size);
    for (const auto& [queens, task] : light_tasks(plan)) expect_routes_agree(plan, task);
  }
}

// It takes about five minutes. Run it with --gtest_also_run_disabled_tests.
TEST(ParityTasks, DISABLED_HaveOneTallyInWholeTasksUpToSize24) {
  for (int size = 15; size <= 24; ++size) {
    const Plan plan(size);
    for (const std::uint64_t sixths : {1, 3, 5}) {
      expect_routes_agree(plan, plan.task(sixths * plan.size() / 6));
    }
  }
}

// Only boards too large to count here have their columns cut into pieces. In a class that moments
// leave whole, the weights must add up to the number of ways to choose the black lines.
TEST(ParityTasks, StandForEveryChoiceOfLinesOnce) {
  if (!testing::fast_build) GTEST_SKIP() << "it weighs millions of profiles";
  constexpr std::uint64_t six_of_12 = 924;
  constexpr std::uint64_t five_of_11 = 462;
  for (const auto& [size, choices] :
       {std::pair{23, six_of_12 * five_of_11}, {24, six_of_12 * six_of_12}}) {
    const Plan plan(size);
    const auto sets_in = [&](Axis axis) {
      return plan.even()[axis.even].sets.size() * plan.odd()[axis.odd].sets.size();
    };
    std::uint64_t covered = 0;
    for (std::uint64_t number = 0; number < plan.size(); ++number) {
      const Task task = plan.task(number);
      if (even_queens(plan, task) != 6) continue;
      const std::uint64_t rows =
          sets_in(task.rows) * (plan.mirrored(task.rows) == task.rows ? 1 : 2);
      for (const int even : task.even_columns) {
        for (const int odd : task.odd_columns) {
          covered += rows * sets_in({even, odd}) * plan.weight(task.rows, {even, odd});
        }
      }
    }
    EXPECT_EQ(covered, choices * choices) << size;
  }
}

TEST(ParityTasks, AreRecountedInSixtyFourBitsIfACellMayOverflow) {
  const Plan plan(15);
  const auto workspace = std::make_unique<Workspace>(best_isa());
  workspace->largest_count = 0;
  std::uint64_t total = 0;
  int overflows = 0;
  for (std::uint64_t number = 0; number < plan.size(); ++number) {
    overflows += count_in_tables(plan, plan.task(number), *workspace, {}) ? 0 : 1;
    total += count(plan, plan.task(number), *workspace, {});
  }
  EXPECT_GT(overflows, 0);
  EXPECT_EQ(total, 2'279'184U);
}

TEST(ParityTasks, DoNotReuseListsThatAStopLeftIncomplete) {
  const Plan plan(14);
  const Task task = plan.task(0);
  const std::uint64_t expected = count(plan, task, *std::make_unique<Workspace>(best_isa()), {});
  ASSERT_GT(expected, 0U);

  // The stop comes just as the first list of queries is begun.
  static std::stop_source source;
  source = {};
  const auto workspace = std::make_unique<Workspace>(best_isa());
  workspace->list.queries = [](const Quarter& quarter, std::span<const ColumnSets> parts,
                               ListingSpace& space, const std::stop_token& stop) {
    source.request_stop();
    return lister(best_isa()).queries(quarter, parts, space, stop);
  };
  EXPECT_LT(count(plan, task, *workspace, source.get_token()), expected);
  EXPECT_EQ(count(plan, task, *workspace, {}), expected);
}

TEST(ParityLimits, HoldForEveryClassThatMomentsAllow) {
  for (int size = 1; size <= max_size; ++size) {
    for (int queens = (size + 1) / 2; queens <= size; ++queens) {
      if (!has_room_for(size, queens)) continue;
      EXPECT_LE(Queries::pairs((queens + 1) / 2), Queries::most_pairs);
      EXPECT_TRUE(queens <= 14 || density_of(size, queens) == Density::sparse);
    }
    EXPECT_LE(memory_per_thread(size), size <= 24 ? 256'000'000U : 1'000'000'000U) << size;
  }
}

}  // namespace
}  // namespace boardbench::queens::parity
