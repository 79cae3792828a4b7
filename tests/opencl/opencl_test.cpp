#include <gtest/gtest.h>

#include <future>

#include "core/error.hpp"
#include "exec/opencl/devices.hpp"
#include "exec/threads/driver.hpp"
#include "opencl/faulty_runtime.hpp"
#include "workloads/queens/kernels/join/plan.hpp"
#include "workloads/queens/kernels/join/recount.hpp"
#include "workloads/queens/kernels/slots.hpp"
#include "workloads/queens/opencl/counter.hpp"
#include "workloads/queens/opencl/device.hpp"
#include "workloads/queens/opencl/forecast.hpp"
#include "workloads/queens/opencl/tasks.hpp"

namespace boardbench::queens::opencl {
namespace {

using exec::opencl::choose_device;
using exec::opencl::DeviceInfo;
using exec::opencl::FaultyRuntime;
using Numbers = std::vector<std::uint64_t>;

template <typename Error>
void expect_error(const auto& action, std::string_view words) {
  try {
    action();
    ADD_FAILURE() << "no error about: " << words;
  } catch (const Error& error) {
    EXPECT_NE(std::string_view(error.what()).find(words), std::string_view::npos) << error.what();
  }
}

std::vector<DeviceInfo> a_machine() {
  using enum DeviceInfo::Kind;
  return {{0, "processor", "", cpu, 128, 3000},
          {1, "built in", "", integrated_gpu, 96, 1500},
          {2, "small", "", gpu, 20, 1500},
          {3, "large", "", gpu, 80, 1500},
          {4, "large", "", gpu, 80, 1500}};
}

TEST(Choice, TheBestIsTheLargestGpuAndRanksTakeTurnsAmongEquals) {
  EXPECT_EQ(choose_device(a_machine(), "opencl", 0).number, 3);
  EXPECT_EQ(choose_device(a_machine(), "opencl", 1).number, 4);
  EXPECT_EQ(choose_device(a_machine(), "opencl", 2).number, 3);
}

TEST(Choice, ANumberPicksThatDeviceOrListsThoseThatExist) {
  EXPECT_EQ(choose_device(a_machine(), "opencl:0", 1).name, "processor");
  expect_error<InputError>([] { choose_device(a_machine(), "opencl:5", 0); }, "opencl:2 (small)");
  expect_error<InputError>([] { choose_device({}, "opencl", 0); }, "no OpenCL device");
}

DeviceInfo card(std::size_t number, const char* name, std::uint32_t vendor, std::uint64_t units,
                std::uint64_t clock_mhz, DeviceInfo::Version version = {3, 0}) {
  return {number, name, "", DeviceInfo::Kind::gpu, units, clock_mhz, 0, 0, vendor, version};
}

TEST(Choice, AComputeUnitCountsForAsMuchAsItsMakerPutsInOne) {
  const std::vector h100{card(0, "Arc A380", 0x8086, 128, 2450),
                         card(1, "H100", 0x10de, 114, 1755)};
  EXPECT_EQ(choose_device(h100, "opencl", 0).name, "H100");
  const std::vector radeon{card(0, "Arc A770", 0x8086, 512, 2400),
                           card(1, "gfx1100", 0x1002, 48, 2500)};
  EXPECT_EQ(choose_device(radeon, "opencl", 0).name, "gfx1100");
}

TEST(Choice, ADeviceBelowVersionOnePointTwoIsNeverPicked) {
  const DeviceInfo clover = card(0, "Radeon RX 6800", 0x1002, 60, 2475, {1, 1});
  const std::vector both{clover, card(1, "gfx1030", 0x1002, 30, 2475, {2, 0})};
  for (const std::size_t rank : {0, 1}) EXPECT_EQ(choose_device(both, "opencl", rank).number, 1);
  EXPECT_EQ(choose_device(std::vector{clover, a_machine()[0]}, "opencl", 0).name, "processor");
  expect_error<InputError>([&] { choose_device(both, "opencl:0", 0); }, "has OpenCL 1.1");
  expect_error<InputError>([&] { choose_device({&clover, 1}, "opencl", 0); }, "has OpenCL 1.1");
}

Problem problem_of(int size, bool distinct = false) {
  const Kernel& join = *std::ranges::find(kernels(), "join", &Kernel::name);
  return {.size = size, .kernel = &join, .distinct = distinct};
}

/// Up to `most` of a list's tasks, evenly spread.
Numbers spread(std::uint64_t tasks, std::uint64_t most) {
  const std::uint64_t count = std::min(tasks, most);
  Numbers numbers;
  for (std::uint64_t at = 0; at < count; ++at)
    numbers.push_back((2 * at + 1) * tasks / (2 * count));
  return numbers;
}

std::vector<Tally> tallies(Worker& worker, const Numbers& tasks) {
  std::vector<Tally> found;
  worker.expect(tasks);
  for (const std::uint64_t task : tasks) found.push_back(worker.run(task, {}).value());
  return found;
}

std::vector<Tally> tallies(const TaskList& list, const Numbers& tasks) {
  return tallies(*list.make_worker(best_isa()), tasks);
}

class OnDevice : public ::testing::Test {
 protected:
  /// Without the proof, which has tests of its own.
  opencl::Setup setup_for(int size) {
    return {device, &runtime.build(device, kernel_source()), least_key_bits(size),
            device.memory / 2};
  }

  static void expect_cpu_tallies(const opencl::Setup& setup, const Problem& problem,
                                 std::uint64_t most) {
    const auto on_cpu = queens::split(problem);
    const auto on_device = split(setup, problem);
    ASSERT_EQ(on_device->size(), on_cpu->size());
    const Numbers tasks = spread(on_cpu->size(), most);
    EXPECT_EQ(tallies(*on_device, tasks), tallies(*on_cpu, tasks))
        << "size " << problem.size << ", key " << setup.key_bits << ", memory " << setup.memory;
  }

  DeviceInfo device = choose_device("opencl");
  FaultyRuntime runtime;
};

TEST_F(OnDevice, EveryTaskOfTheSmallBoardsHasTheCpusTally) {
  for (int size = 1; size <= 12; ++size)
    expect_cpu_tallies(setup_for(size), problem_of(size), 1000);
}

TEST_F(OnDevice, SampledTasksOfMiddlingBoardsHaveTheCpusTally) {
  for (int size = 13; size <= 21; ++size)
    expect_cpu_tallies(setup_for(size), problem_of(size), size < 19 ? 12 : 2);
}

// A whole task of these boards would take minutes on PoCL, but those with few sets of rows do not.
TEST_F(OnDevice, LightTasksOfTheLargestBoardsHaveTheCpusTally) {
  for (const int size : {25, 28}) {
    const join::Plan plan(size, join::cuts(size, 0));
    const auto is_light = [&](std::uint64_t task) {
      const join::HalfChoice top = plan.pairings(task).front().top;
      return std::popcount(top.left_columns) == size / 4 && top.lesser_rows.size() == 30;
    };
    std::uint64_t task = plan.size() - 1;
    while (!is_light(task)) --task;
    const std::vector<Tally> expected = tallies(*queens::split(problem_of(size)), {task});
    EXPECT_GT(expected.front()[total_slot], 0);
    EXPECT_EQ(tallies(*split(setup_for(size), problem_of(size)), {task}), expected);
  }
}

TEST_F(OnDevice, TheTasksThatDistinctAddsFollow) {
  for (const int size : {8, 9}) expect_cpu_tallies(setup_for(size), problem_of(size, true), 1000);
}

TEST_F(OnDevice, EveryWidthOfKeyGivesTheSameTallies) {
  for (const int size : {11, 12}) {
    opencl::Setup setup = setup_for(size);
    for (setup.key_bits = 2; setup.key_bits <= 16; setup.key_bits += 2) {
      expect_cpu_tallies(setup, problem_of(size), 10);
    }
  }
}

TEST_F(OnDevice, CursorsTooManyForLocalMemoryGiveTheSameTallies) {
  opencl::Setup setup = setup_for(13);
  setup.key_bits = 14;
  expect_cpu_tallies(setup, problem_of(13), 1);
}

TEST_F(OnDevice, DividedPairingsAgreeWithTheRecount) {
  for (const int size : {10, 11}) {
    const join::Plan plan(size, 3);
    opencl::Setup setup = setup_for(size);
    setup.key_bits = 2;  // So that the patterns lie both in the key and outside it.
    Counter counter(setup, plan);
    for (std::uint64_t task = 0; task < plan.size(); ++task) counter.expect(task);
    for (std::uint64_t task = 0; task < plan.size(); ++task) {
      const join::HalfChoice top = plan.pairings(task).front().top;
      ASSERT_EQ(counter.solutions(task, {}), join::recount(size, top, 1 << 12, {}));
    }
  }
}

TEST_F(OnDevice, SmallBuffersSplitTheWorkAndGiveTheSameTallies) {
  for (const int size : {15, 16}) {
    opencl::Setup setup = setup_for(size);
    runtime.launches = 0;
    expect_cpu_tallies(setup, problem_of(size), 4);
    const std::int64_t unsplit = runtime.launches.exchange(0);

    setup.memory = 32 << 10;
    runtime.largest_allocation = 0;
    expect_cpu_tallies(setup, problem_of(size), 4);
    EXPECT_GT(runtime.launches, 2 * unsplit);
    EXPECT_LE(runtime.largest_allocation, setup.memory / 2);
  }
}

TEST_F(OnDevice, BuffersGrowWhereAForecastFallsShort) {
  const opencl::Setup setup = setup_for(12);
  const join::Plan plan(12);
  const std::vector<join::Pairing> pairings = plan.pairings(plan.size() / 2);
  Batch batch(pairings, setup.key_bits);
  batch.quarters = batch.halves = 0;
  Pipeline pipeline(setup);
  using enum Pipeline::Fit;
  for (const Pipeline::Fit fit : {next_time, next_time, yes}) {  // The quarters, then the halves.
    ASSERT_TRUE(pipeline.list(batch) && pipeline.wait({}));
    EXPECT_EQ(pipeline.match({}), fit);
  }
  ASSERT_TRUE(pipeline.wait({}));
  EXPECT_EQ(solutions_of(pairings.front(), pipeline.scores().front()),
            join::recount(12, pairings.front().top, 1 << 12, {}));
}

TEST_F(OnDevice, ABatchThatOverflowsIsListedAgain) {
  runtime.overflows = 1;
  expect_cpu_tallies(setup_for(12), problem_of(12), 20);
  EXPECT_EQ(runtime.listings, 2);
}

TEST_F(OnDevice, TooLittleMemoryIsAnError) {
  opencl::Setup setup = setup_for(14);
  setup.memory = 256;
  expect_error<std::runtime_error>([&] { expect_cpu_tallies(setup, problem_of(14), 1); },
                                   "too little device memory");
  device.memory = 512 << 20;
  expect_error<InputError>([&] { prepare(runtime, device, 28); }, "too little device memory");
}

TEST_F(OnDevice, WorkersRunSideBySideAndInAnyOrder) {
  const auto list = split(setup_for(13), problem_of(13));
  const Numbers tasks = spread(list->size(), 40);
  const std::vector<Tally> expected = tallies(*queens::split(problem_of(13)), tasks);
  auto other = std::async(std::launch::async, [&] { return tallies(*list, tasks); });
  const auto worker = list->make_worker(scalar_isa());
  worker->expect(tasks);
  for (const std::size_t at : {0, 1, 2, 20, 3, 3, 39})
    EXPECT_EQ(worker->run(tasks[at], {}), expected[at]);
  EXPECT_EQ(other.get(), expected);
}

TEST_F(OnDevice, AStoppedTaskHasNoTallyAndCanRunAgain) {
  const auto list = split(setup_for(13), problem_of(13));
  const Numbers tasks = spread(list->size(), 3);
  const auto worker = list->make_worker(scalar_isa());
  const std::stop_source stop;
  stop.request_stop();
  EXPECT_EQ(worker->run(tasks[0], stop.get_token()), std::nullopt);
  EXPECT_EQ(tallies(*worker, tasks), tallies(*queens::split(problem_of(13)), tasks));
}

TEST_F(OnDevice, AStopAtAnyWaitSpoilsNoTally) {
  opencl::Setup setup = setup_for(14);
  setup.memory = 128 << 10;  // For many batches.
  setup.key_bits = 6;        // For more tiles than fit at once.
  const auto list = split(setup, problem_of(14));
  const Numbers tasks = spread(list->size(), 12);
  const std::vector<Tally> expected = tallies(*queens::split(problem_of(14)), tasks);
  const auto worker = list->make_worker(scalar_isa());
  for (int wait = 1; wait <= 12; ++wait) {
    runtime.stopper = {};
    runtime.reads_until_stop = runtime.reads + wait;
    worker->expect(tasks);
    for (std::size_t at = 0; at < tasks.size(); ++at) {
      const std::optional<Tally> tally = worker->run(tasks[at], runtime.stopper.get_token());
      EXPECT_EQ(tally ? tally : worker->run(tasks[at], {}), expected[at]);
    }
    EXPECT_TRUE(runtime.stopper.stop_requested());
  }
}

TEST_F(OnDevice, EverySchedulerAndGrainFillsEachBatchAndWaitsOnceForIt) {
  opencl::Setup setup = setup_for(15);
  setup.device.kind = DeviceInfo::Kind::cpu;
  setup.device.compute_units = 1;
  const join::Plan plan(15);
  std::uint64_t halves = 0;
  for (std::uint64_t task = 0; task < plan.size(); ++task) {
    for (const join::Pairing& pairing : plan.pairings(task)) halves += forecast_halves(pairing);
  }
  const auto batches = static_cast<std::int64_t>(halves / Pipeline(setup).full_batch() + 2);
  ASSERT_GT(batches, 4);

  for (const auto scheduler :
       {exec::Scheduler::equal_split, exec::Scheduler::queue, exec::Scheduler::steal}) {
    for (const std::uint64_t grain : {0, 1}) {
      runtime.listings = runtime.reads = 0;
      const auto list = split(setup, problem_of(15));
      exec::TaskQueue queue({{0, list->size()}});
      Tally sum;
      const auto add = [&](const exec::Batch& batch) { sum += batch.tally; };
      exec::drive(*list, {1, scalar_isa(), scheduler, grain}, queue, add, {});
      EXPECT_EQ(sum[total_slot], 2'279'184);
      EXPECT_LE(runtime.listings, batches);
      EXPECT_EQ(runtime.reads, runtime.listings + 1);
    }
  }
}

TEST_F(OnDevice, MoreCommandsThanTheDriverIsGivenRunInOrderUntilAStop) {
  const char* const source =
      "kernel void fold(global uint* sum, uint digit) { *sum = *sum * 3 + digit; }";
  const auto queue = runtime.build(device, source).make_queue();
  exec::opencl::Array<std::uint32_t> sum(*queue, 4);
  ASSERT_TRUE(sum.assign_zeros(1));
  std::uint32_t expected = 0;
  const auto fold = [&] {
    for (std::uint32_t digit = 0; digit < 200; ++digit) {
      queue->launch("fold", 1, 1, std::vector<exec::opencl::Argument>{sum.buffer(), digit});
      expected = expected * 3 + digit;
    }
  };
  fold();
  EXPECT_EQ(sum.read({}), std::vector{expected});
  fold();
  runtime.stopper.request_stop();
  EXPECT_EQ(sum.read(runtime.stopper.get_token()), std::nullopt);
  EXPECT_NE(sum.read({}), std::vector{expected});
}

TEST_F(OnDevice, ADeviceThatMiscountsIsRefused) {
  EXPECT_EQ(prepare(runtime, device, 23).key_bits, 14);
  for (const char* kernel : {"list_quarters", "list_halves", "cut_tiles", "match_tiles"}) {
    runtime.skipped_kernel = kernel;
    expect_error<InputError>([&] { prepare(runtime, device, 8); }, "miscounts");
  }
}

TEST_F(OnDevice, ALostDeviceIsAnErrorThatNamesIt) {
  runtime.launches_until_lost = 5;
  expect_error<std::runtime_error>([&] { expect_cpu_tallies(setup_for(12), problem_of(12), 100); },
                                   device.name + " failed: it was lost");
}

TEST_F(OnDevice, AFailedBuildGivesTheCompilersLog) {
  expect_error<std::runtime_error>([&] { runtime.build(device, "kernel void f() { no_such(); }"); },
                                   "no_such");
}

}  // namespace
}  // namespace boardbench::queens::opencl
