#include "exec/threads/driver.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <deque>
#include <numeric>
#include <set>
#include <thread>

#include "core/random.hpp"
#include "core/shard.hpp"
#include "exec/threads/accumulator.hpp"
#include "exec/threads/deadline.hpp"
#include "exec/threads/function_tasks.hpp"
#include "exec/threads/topology.hpp"

namespace boardbench::exec {
namespace {

FunctionTasks tasks_of(std::uint64_t count, const FunctionTasks::Run& run) {
  return {count, [run](Isa) { return run; }};
}

std::optional<Tally> own_number(std::uint64_t task, const std::stop_token& /*stop*/) {
  return Tally{{task}};
}

class Driver : public ::testing::TestWithParam<Scheduler> {
 protected:
  void run(const TaskList& tasks, int threads, Accumulator& sum, const std::stop_token& stop = {},
           bool pin = false) const {
    const Team team{threads, scalar_isa(), GetParam(), grain, pin};
    TaskQueue queue(spread(sum.sum().done.missing(tasks.size()), tasks, team.grain_for(tasks)));
    drive(
        tasks, team, queue, [&](const Batch& batch) { sum.add(batch); }, stop);
  }

  std::uint64_t grain = 0;
};

INSTANTIATE_TEST_SUITE_P(Each, Driver,
                         ::testing::Values(Scheduler::equal_split, Scheduler::queue,
                                           Scheduler::steal));

TEST_P(Driver, SumsEveryTaskOnceOnEveryThread) {
  for (const std::uint64_t count : {0, 1, 7, 64, 20'000}) {
    for (const int threads : {1, 2, 8, 32}) {
      Accumulator sum;
      run(tasks_of(count, own_number), threads, sum);
      EXPECT_EQ(sum.tasks_done(), count);
      EXPECT_EQ(sum.sum().tally[0], count * (count - 1) / 2);
      EXPECT_EQ(sum.threads_used(), std::min<std::uint64_t>(threads, count));
    }
  }
}

TEST_P(Driver, TakesAnyGrain) {
  for (const std::uint64_t size : {1, 7, 1000, 1'000'000'000}) {
    grain = size;
    Accumulator sum;
    run(tasks_of(3001, own_number), 3, sum);
    EXPECT_EQ(sum.sum().tally[0], 3001U * 3000 / 2);
  }
}

TEST_P(Driver, HandsOverABatchEachMillisecondHoweverManyTheGrains) {
  constexpr std::uint64_t count = 200'000;
  std::atomic<int> batches = 0;
  Accumulator sum;
  TaskQueue queue({{0, count}});
  const auto add = [&](const Batch& batch) {
    ++batches;
    sum.add(batch);
  };
  const Times times =
      drive(tasks_of(count, own_number), {2, scalar_isa(), GetParam(), 1}, queue, add, {});
  EXPECT_LE(batches, 2 * (1000 * times.wall_s + 1));
  EXPECT_EQ(sum.sum().done.ranges(), (Ranges{{0, count}}));
}

/// Tallies the tasks that its workers were told of beforehand, and how often they were told.
class LookingAhead final : public TaskList {
 public:
  [[nodiscard]] std::uint64_t size() const override { return 30'000; }
  [[nodiscard]] std::uint64_t least_grain() const override { return 100; }
  [[nodiscard]] std::unique_ptr<Worker> make_worker(Isa /*isa*/) const override {
    return std::make_unique<Listener>();
  }

 private:
  struct Listener final : Worker {
    void expect(std::span<const std::uint64_t> tasks) override {
      expected.assign(tasks.begin(), tasks.end());
      next = 0;
    }
    std::optional<Tally> run(std::uint64_t task, const std::stop_token& /*stop*/) override {
      const std::size_t place = next++;
      return Tally{{expected.at(place) == task ? 1U : 0U, place == 0 ? 1U : 0U}};
    }

    std::vector<std::uint64_t> expected;
    std::size_t next = 0;
  };
};

TEST_P(Driver, TellsAWorkerThatLooksAheadOfManyTasksAtOnce) {
  Accumulator sum;
  run(*select(std::make_unique<LookingAhead>(), {1, 3}), 2, sum);
  EXPECT_EQ(sum.sum().tally[0], 10'000);
  EXPECT_LE(sum.sum().tally[1], 300);
}

/// Wants to know of ten tasks. It tallies those that come as it was told, and when it knew of ten.
class Hoarding final : public TaskList {
 public:
  [[nodiscard]] std::uint64_t size() const override { return 200; }
  [[nodiscard]] std::unique_ptr<Worker> make_worker(Isa /*isa*/) const override {
    return std::make_unique<Hoarder>();
  }

 private:
  struct Hoarder final : Worker {
    void expect(std::span<const std::uint64_t> tasks) override {
      expected.insert(expected.end(), tasks.begin(), tasks.end());
    }
    [[nodiscard]] bool wants_more() const override { return expected.size() < 10; }
    std::optional<Tally> run(std::uint64_t task, const std::stop_token& /*stop*/) override {
      const Tally tally{{expected.at(0) == task ? 1U : 0U, wants_more() ? 0U : 1U}};
      expected.pop_front();
      return tally;
    }

    std::deque<std::uint64_t> expected;
  };
};

TEST_P(Driver, DrawsAheadForAWorkerThatWantsMore) {
  for (const int threads : {1, 3}) {
    Accumulator sum;
    run(Hoarding(), threads, sum);
    EXPECT_EQ(sum.sum().tally[0], 200);
    if (threads == 1) {
      EXPECT_EQ(sum.sum().tally[1], 200 - 9);
    }
  }
}

/// Task 2 waits for all the others, which only a scheduler that balances can finish without it.
TEST_P(Driver, OnlyAnEqualSplitLeavesTasksBehindASlowOne) {
  constexpr std::uint64_t count = 20;
  const bool balances = GetParam() != Scheduler::equal_split;
  const std::uint64_t others = balances ? count - 1 : 2 + count / 2;
  std::atomic<std::uint64_t> done = 0;
  std::uint64_t done_meanwhile = 0;
  const auto wait = [&](std::uint64_t task, const std::stop_token& stop) {
    while (task == 2 && done < others && !stop.stop_requested()) std::this_thread::yield();
    if (task == 2) done_meanwhile = done;
    ++done;
    return Tally{};
  };
  Accumulator sum;
  run(tasks_of(count, wait), 2, sum, Deadline({}, 60.0).token());
  EXPECT_EQ(done_meanwhile, others);
}

TEST_P(Driver, ReportsAWorkerThatCannotBeMade) {
  std::atomic<int> made = 0;
  const FunctionTasks tasks(100, [&](Isa) {
    if (++made == 3) throw std::bad_alloc();
    return own_number;
  });
  Accumulator sum;
  EXPECT_THROW(run(tasks, 4, sum), std::bad_alloc);
  EXPECT_EQ(sum.tasks_done(), 0U);
}

TEST_P(Driver, ThreadsRunAtTheSameTimeWhateverTheCores) {
  constexpr int threads = 16;
  std::atomic<int> inside = 0;
  Accumulator sum;
  const auto meet = [&](std::uint64_t, const std::stop_token& stop) -> std::optional<Tally> {
    for (++inside; inside < threads; std::this_thread::yield()) {
      if (stop.stop_requested()) return std::nullopt;
    }
    return Tally{};
  };
  run(tasks_of(threads, meet), threads, sum, Deadline({}, 60.0).token());
  EXPECT_EQ(sum.tasks_done(), threads);
}

TEST_P(Driver, StoppedTasksYieldNothingAndAreDoneLater) {
  constexpr std::uint64_t count = 50'000;
  Accumulator sum;
  for (const int fatal : {100, 20'000, 25'000}) {
    std::atomic<int> begun = 0;
    const Deadline deadline({});
    const auto stopping = [&](std::uint64_t task, const std::stop_token& stop) {
      if (++begun == fatal) deadline.stop();
      return stop.stop_requested() ? std::nullopt : own_number(task, stop);
    };
    run(tasks_of(count, stopping), 3, sum, deadline.token());
  }
  EXPECT_LT(sum.tasks_done(), count);
  run(tasks_of(count, own_number), 2, sum);
  EXPECT_EQ(sum.sum().tally[0], count * (count - 1) / 2);
}

TEST_P(Driver, RethrowsWhatATaskOrTheWatchThrows) {
  const auto failing = [](std::uint64_t task, const std::stop_token& stop) -> std::optional<Tally> {
    if (task == 1) throw std::range_error("task");
    while (!stop.stop_requested()) std::this_thread::yield();
    return std::nullopt;
  };
  Accumulator sum;
  EXPECT_THROW(run(tasks_of(2, failing), 2, sum), std::range_error);

  TaskQueue queue({{0, 1}});
  const Watch watch{std::chrono::milliseconds(1), [] { throw std::length_error("watch"); }};
  EXPECT_THROW(drive(tasks_of(1, failing), {1, scalar_isa()}, queue, {}, {}, watch),
               std::length_error);
}

TEST_P(Driver, PinsEachWorkerToItsOwnCoreForOneRun) {
  const std::vector<int> cores = topology().cpus;
  const int threads = std::min(4, static_cast<int>(cores.size()));
  std::vector<std::vector<int>> masks(threads);
  const auto look = [&](std::uint64_t task, const std::stop_token&) {
    masks[task] = bound_cpus();
    return Tally{};
  };
  for (const bool pin : {true, false}) {
    Accumulator sum;
    run(tasks_of(threads, look), threads, sum, {}, pin);
    for (int worker = 0; worker < threads; ++worker) {
      EXPECT_EQ(masks[worker], pin ? std::vector{cores[worker]} : bound_cpus());
    }
  }
}

TEST(TaskOrder, ATenthOfTheTasksIsATenthOfTheCostAndFewRanges) {
  constexpr std::uint64_t count = 1'000'003;
  const auto cost_below = [](std::uint64_t task) {
    return std::pow(static_cast<double>(task) / count, 9);
  };
  TaskSet done;
  double cost = 0;
  for (const Range range : spread({{0, count}}, tasks_of(count, own_number), 7)) {
    done.insert(range);
    cost += cost_below(range.end) - cost_below(range.begin);
    const double share = static_cast<double>(done.size()) / count;
    if (share > 0.1) {
      ASSERT_NEAR(cost / share, 1, 0.1);
    }
    ASSERT_LE(done.ranges().size(), 512U);
  }
  EXPECT_EQ(done.ranges(), (Ranges{{0, count}}));
}

TEST(TaskOrder, AnEqualSplitIsInStretchesOfWholeGrains) {
  EXPECT_EQ(split_equally({{5, 10}, {0, 5}}, 3, 1),
            (std::vector<Ranges>{{{0, 4}}, {{4, 5}, {5, 7}}, {{7, 10}}}));
  EXPECT_EQ(split_equally({{0, 10}}, 3, 7), (std::vector<Ranges>{{{0, 7}}, {{7, 10}}, {}}));
}

TEST(TaskSet, AgreesWithAPlainSet) {
  constexpr std::uint64_t count = 300;
  std::vector<std::uint64_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  Random(1).shuffle<std::uint64_t>(order);
  TaskSet done;
  std::set<std::uint64_t> left(order.begin(), order.end());
  for (const std::uint64_t task : order) {
    done.insert({task, task + 1});
    left.erase(task);
    std::set<std::uint64_t> missing;
    for (Range gap : done.missing(count)) {
      while (gap.size() > 0) missing.insert(gap.begin++);
    }
    ASSERT_EQ(missing, left);
    ASSERT_THROW(done.insert({task, task + 1}), std::logic_error);
  }
  EXPECT_EQ(done.ranges().size(), 1U);
}

TEST(Accumulator, HoldsExactlyTheTasksOfItsBatches) {
  constexpr std::uint64_t count = 100'000;
  Random random(2);
  Ranges ranges;
  for (std::uint64_t task = 0; task < count; task = ranges.back().end) {
    ranges.push_back({task, std::min(count, task + 1 + random.below(1U << random.below(13)))});
  }
  random.shuffle<Range>(ranges);
  Accumulator sum;
  TaskSet expected;
  for (const Range range : ranges) {
    sum.add({{range}});
    expected.insert(range);
    ASSERT_EQ(sum.sum().done.ranges(), expected.ranges());
  }
  EXPECT_EQ(sum.tasks_done(), count);
}

TEST(Accumulator, KeepsABoundedTimelineThatCoversEveryTask) {
  constexpr std::uint64_t count = 100'000;
  Accumulator sum;
  for (std::uint64_t task = 0; task < count; ++task) {
    const auto now = static_cast<double>(task);
    sum.add({{{task, task + 1}}, {}, 0, static_cast<int>(task % 3), now, now + 1});
  }
  const std::vector<TimeSlice> timeline = sum.timeline();
  EXPECT_LE(timeline.size(), Accumulator::max_slices);
  EXPECT_GT(timeline.size(), Accumulator::max_slices / 2 - 3);
  std::uint64_t covered = 0;
  for (const TimeSlice& slice : timeline) {
    covered += slice.tasks;
    EXPECT_EQ(slice.end_s - slice.start_s, static_cast<double>(3 * slice.tasks - 2));
  }
  EXPECT_EQ(covered, count);
}

TEST(Shard, SharesPartitionTheTasksEvenly) {
  for (const std::uint64_t tasks : {0, 1, 5, 16, 1000}) {
    for (const std::uint64_t count : {1, 3, 7, 16, 2000}) {
      std::vector<std::uint64_t> dealt;
      for (std::uint64_t index = 0; index < count; ++index) {
        const Shard shard{index, count};
        EXPECT_LE(shard.share_of(tasks) - tasks / count, 1U);
        for (std::uint64_t at = 0; at < shard.share_of(tasks); ++at)
          dealt.push_back(shard.task(at));
      }
      std::ranges::sort(dealt);
      std::vector<std::uint64_t> all(tasks);
      std::iota(all.begin(), all.end(), 0);
      EXPECT_EQ(dealt, all);
    }
  }
}

TEST(Shard, TheDealingNeverChanges) {
  std::vector<std::uint64_t> first(6);
  for (std::size_t at = 0; at < first.size(); ++at) first[at] = Shard{2, 7}.task(at);
  EXPECT_EQ(first, (std::vector<std::uint64_t>{2, 8, 14, 27, 34, 37}));
}

}  // namespace
}  // namespace boardbench::exec
