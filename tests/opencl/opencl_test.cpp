#include <gtest/gtest.h>

#include <cstdlib>
#include <future>

#include "core/error.hpp"
#include "exec/opencl/devices.hpp"
#include "opencl/faulty_runtime.hpp"
#include "workloads/queens/kernels/join/plan.hpp"
#include "workloads/queens/kernels/join/recount.hpp"
#include "workloads/queens/kernels/slots.hpp"
#include "workloads/queens/opencl/counter.hpp"
#include "workloads/queens/opencl/device.hpp"
#include "workloads/queens/opencl/tasks.hpp"

namespace boardbench::queens::opencl {
namespace {

using exec::opencl::choose_device;
using exec::opencl::DeviceInfo;
using exec::opencl::FaultyRuntime;
using exec::opencl::Pace;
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

TEST(Pace, LaunchesSettleNearTheTargetAndShrinkAtOnce) {
  Pace pace(8, 4096);
  const auto launch = [&](Pace::Seconds each) {
    const Pace::Seconds taken = each * pace.groups();
    pace.record(pace.groups(), taken);
    return taken;
  };
  const Pace::Seconds cheap = Pace::target / 1000;
  for (int launches = 0; launches < 20; ++launches) EXPECT_LE(launch(cheap), Pace::target);
  EXPECT_GE(launch(cheap), Pace::target / 2);
  launch(10 * cheap);
  EXPECT_LE(launch(10 * cheap), 1.01 * Pace::target);
  launch(Pace::target);
  EXPECT_EQ(pace.groups(), 8);
  for (int launches = 0; launches < 20; ++launches) launch(cheap / 1000);
  EXPECT_EQ(pace.groups(), 4096);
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

/// Skips where there is no device, unless BOARDBENCH_TEST_OPENCL is set to insist on one.
class OnDevice : public ::testing::Test {
 protected:
  void SetUp() override try { device = choose_device("opencl"); } catch (const InputError& error) {
    ASSERT_EQ(std::getenv("BOARDBENCH_TEST_OPENCL"), nullptr) << error.what();
    GTEST_SKIP() << error.what();
  }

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

  DeviceInfo device;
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
    std::vector<join::Pairing> pairings;
    Numbers expected;
    for (std::uint64_t task = 0; task < plan.size(); ++task) {
      pairings.push_back(plan.pairings(task).front());
      expected.push_back(join::recount(size, pairings.back().top, 1 << 12, {}));
    }
    opencl::Setup setup = setup_for(size);
    setup.key_bits = 2;  // So that the patterns lie both in the key and outside it.
    EXPECT_EQ(Counter(setup).count(pairings, {}), expected);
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

TEST_F(OnDevice, ADeviceThatMiscountsIsRefused) {
  EXPECT_EQ(prepare(runtime, device, 23).key_bits, 14);
  for (const char* kernel : {"list_quarters", "list_halves", "cut_tiles", "match_tiles"}) {
    runtime.skipped_kernel = kernel;
    expect_error<InputError>([&] { prepare(runtime, device, 8); }, "miscounts");
  }
}

TEST_F(OnDevice, ALostDeviceIsAnErrorThatNamesIt) {
  runtime.launches_until_lost = 20;
  expect_error<std::runtime_error>([&] { expect_cpu_tallies(setup_for(12), problem_of(12), 100); },
                                   device.name + " failed: it was lost");
}

TEST_F(OnDevice, AFailedBuildGivesTheCompilersLog) {
  expect_error<std::runtime_error>([&] { runtime.build(device, "kernel void f() { no_such(); }"); },
                                   "no_such");
}

}  // namespace
}  // namespace boardbench::queens::opencl
