// Splitting, checking and listing, apart from any one kernel's search.
#include "workloads/queens/kernels/problem.hpp"

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "queens/problems.hpp"
#include "support/known_answers.hpp"
#include "support/run_tasks.hpp"
#include "workloads/queens/kernels/answer.hpp"
#include "workloads/queens/kernels/board_tasks.hpp"
#include "workloads/queens/kernels/boards.hpp"
#include "workloads/queens/kernels/published.hpp"
#include "workloads/queens/kernels/slots.hpp"

namespace boardbench::queens {
namespace {

using testing::default_job;
using testing::kernel_named;
using testing::known_answers;
using testing::run_tasks;

TEST(Split, DepthOneGivesATaskForEachFirstRowPlacement) {
  EXPECT_EQ(split({9, &kernel_named("classic"), 1})->size(), 9U);
  EXPECT_EQ(split({9, &kernel_named("bitmask"), 1})->size(), 5U);
  EXPECT_EQ(split({9, &kernel_named("simd"), 1})->size(), 4U);
}

TEST(Split, DepthTwoLeavesOutPlacementsThatAttack) {
  EXPECT_EQ(split({9, &kernel_named("classic"), 2})->size(), 8U * 7U);
}

TEST(Split, LowersADepthThatWouldGiveTooManyTasks) {
  for (const Kernel& kernel : kernels()) {
    for (const int size : {13, 20, max_size - 1, max_size}) {
      const int depth = usable_split_depth(kernel, size, size);
      EXPECT_LT(depth, size);
      EXPECT_EQ(depth > 0, kernel.has_depth);
      EXPECT_EQ(usable_split_depth(kernel, size, depth), depth);
      EXPECT_LE(split({size, &kernel, depth, true, 1})->size(), max_tasks);
    }
  }
}

TEST(Split, DefaultsGiveEightThreadsPlentyOfTasks) {
  for (const Kernel& kernel : kernels()) {
    // `parity` counts a board below size 17 within a few hundredths of a second.
    for (int size = kernel.name == "parity" ? 17 : 10; size <= 20; ++size) {
      EXPECT_GE(split(default_job(kernel, size))->size(), 64U) << kernel.name << size;
    }
  }
}

TEST(Split, TasksDecodedFromTheirNumbersCoverTheSearch) {
  const Problem problem{12, &kernel_named("classic"), 6};
  const auto tasks = split(problem);
  ASSERT_GT(tasks->size(), BoardTasks::max_stems);
  EXPECT_EQ(read_answer(problem, run_tasks(*tasks, scalar_isa())).solutions, 14200U);
}

TEST(Memory, StaysWithinTheDocumentedBounds) {
  EXPECT_LT(memory_per_thread(default_job(kernel_named("parity"), 20)), 50'000'000U);
  for (const Kernel& kernel : kernels()) {
    if (kernel.name == "parity") continue;  // Its other bounds are among its own tests.
    EXPECT_LT(memory_per_thread(default_job(kernel, 20)), 18'000'000U);
    EXPECT_LT(memory_per_thread(default_job(kernel, 21)), 50'000'000U);
    EXPECT_LT(memory_per_thread(default_job(kernel, max_size)),
              kernel.has_depth ? 2'000'000U : 185'000'000U);
  }
}

TEST(Published, AgreesWithTheReferenceData) {
  for (const auto& row : known_answers("queens-totals.csv")) {
    EXPECT_EQ(published_total(std::stoi(row[0])), std::stoull(row[1]));
    EXPECT_EQ(published_distinct(std::stoi(row[0])), std::stoull(row[2]));
  }
  EXPECT_EQ(published_total(max_size), std::nullopt);
}

TEST(Answer, HoldsCountsPastThirtyTwoBits) {
  const Problem problem = default_job(kernel_named("simd"), 19);
  Tally tally;
  credit(tally, 3, 4'968'057'848);
  EXPECT_EQ(read_answer(problem, tally).solutions, 4'968'057'848U);
  EXPECT_EQ(read_answer(problem, tally).first_row[3], 4'968'057'848U);
  EXPECT_EQ(find_fault(problem, tally), std::nullopt);
}

TEST(Answer, NamesEachKindOfFault) {
  const Problem problem = default_job(kernel_named("bitmask"), 8, true);
  const Tally right = run_tasks(*split(problem), scalar_isa());
  const auto fault_with_eight_more = [&](std::size_t slot) {
    Tally tally = right;
    tally[slot] += 8;
    return find_fault(problem, tally);
  };
  EXPECT_EQ(fault_with_eight_more(total_slot),
            "counted 100 solutions, but the published total is 92");
  EXPECT_EQ(fault_with_eight_more(0),
            "counted 92 solutions, but the first-row counts add up to 100");
  EXPECT_EQ(fault_with_eight_more(half_turn_slot),
            "counted 13 distinct solutions, but the published number is 12");
}

TEST(Answer, RefusesARemainderInTheDistinctCount) {
  const Problem problem = default_job(kernel_named("join"), 8, true);
  Tally tally = run_tasks(*split(problem), scalar_isa());
  ++tally[half_turn_slot];
  EXPECT_EQ(find_fault(problem, tally),
            "the symmetries leave 97 solutions unchanged in all, which is not a multiple of 8");

  const Problem unpublished = default_job(kernel_named("join"), max_size, true);
  for (std::uint64_t total = 800; total <= 808; ++total) {
    tally = {};
    tally[total_slot] = total;
    EXPECT_EQ(find_fault(unpublished, tally).has_value(), total % 8 != 0);
  }
}

// No slot exceeds the total, and the sum for the distinct count is far below twice the total.
// From size 8 on, each total has been under `size` times the one before.
TEST(Answer, FitsItsSlotsOnTheLargestBoard) {
  double bound = 0;
  for (int size = 8; size <= max_size; ++size) {
    const auto previous = published_total(size - 1);
    bound = size * (previous ? static_cast<double>(*previous) : bound);
    EXPECT_LT(static_cast<double>(published_total(size).value_or(0)), bound);
  }
  EXPECT_LT(2 * bound, 0x1p64);
}

TEST(Answer, ChecksAnUnpublishedSizeAgainstItsFirstRow) {
  const Problem problem = default_job(kernel_named("simd"), max_size);
  Tally tally;
  credit(tally, max_size - 1, 5);
  EXPECT_EQ(find_fault(problem, tally), std::nullopt);
  ++tally[total_slot];
  EXPECT_NE(find_fault(problem, tally), std::nullopt);
}

TEST(Boards, ComeInClassicOrder) {
  std::vector<std::vector<std::string>> boards;
  for_each_board(8, {}, [&](std::span<const int> columns) {
    auto& board = boards.emplace_back();
    for (const int column : columns) board.push_back(std::to_string(column + 1));
    return true;
  });
  EXPECT_EQ(boards, known_answers("queens-8-boards.txt"));
}

TEST(Boards, EndWhenTheVisitorDeclines) {
  int seen = 0;
  for_each_board(12, {}, [&](std::span<const int>) { return ++seen < 3; });
  EXPECT_EQ(seen, 3);
}

TEST(Boards, EndOnAStop) {
  std::stop_source source;
  int seen = 0;
  for_each_board(20, source.get_token(), [&](std::span<const int>) {
    source.request_stop();
    return ++seen > 0;
  });
  EXPECT_EQ(seen, 1);
}

}  // namespace
}  // namespace boardbench::queens
