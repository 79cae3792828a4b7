#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "core/error.hpp"
#include "support/plans.hpp"
#include "workloads/queens/kernels/problem.hpp"

namespace boardbench::plan {
namespace {

using testing::plan_of;

std::string parsed(std::string_view name, const std::string& text) {
  try {
    const Option* option = find_block_option(name, *cli::built_in_workloads()[0]);
    if (option == nullptr) option = find_block_option(name, *cli::built_in_workloads()[1]);
    return to_text(parse_value(*option, {text}, ""));
  } catch (const InputError&) {
    return "refused";
  }
}

void expect_refusal(const std::string& config, std::string_view part) {
  try {
    plan_of(config);
    ADD_FAILURE() << "accepted:\n" << config;
  } catch (const InputError& error) {
    EXPECT_NE(std::string(error.what()).find(part), std::string::npos) << error.what();
  }
}

TEST(Values, ListsExpand) {
  EXPECT_EQ(parsed("size", "010,08, 4 ,4"), "10,8,4,4");
  EXPECT_EQ(parsed("size", "4..7,8..13:2"), "4,5,6,7,8,10,12");
  EXPECT_EQ(parsed("size", "1..28:x3"), "1,3,9,27");
  EXPECT_EQ(parsed("size", "6,7,"), "6,7");
  EXPECT_EQ(parsed("temperature", "0.1..0.4:0.1, 1..4:x2"), "0.1,0.2,0.3,0.4,1,2,4");
  EXPECT_EQ(parsed("max-steps", "1..1000000000000000000:x999999999999"), "1,999999999999");
  EXPECT_EQ(parsed("device", "CPU,OpenCL:2"), "cpu,opencl:2");
  EXPECT_EQ(parsed("kernel", "SIMD, Classic"), "simd,classic");
  EXPECT_EQ(parsed("seed", "9223372036854775807"), "9223372036854775807");
}

TEST(Values, NearMissesAreRefused) {
  for (const char* size :
       {"0", "-1", "29", "8.5", "", " ", ",", "4,,5", "4 5", "0x10", "1e1", "3..1", "..", "1..8:0",
        "1..8:x1", "1..8:", "1..8:-1", "2147483646..2147483647"}) {
    EXPECT_EQ(parsed("size", size), "refused") << size;
  }
  for (const char* limit : {"nan", "inf", "0", "-1", "1,5", "5s", ""}) {
    EXPECT_EQ(parsed("time-limit", limit), "refused") << limit;
  }
  EXPECT_EQ(parsed("seed", "9223372036854775808"), "refused");
  EXPECT_EQ(parsed("temperature", "0.1..1:nan"), "refused");
  EXPECT_EQ(parsed("grain", "0"), "refused");
  EXPECT_EQ(parsed("device", "opencl:first"), "refused");
  EXPECT_EQ(parsed("givens", "0..100:x2"), "refused");
  EXPECT_EQ(parsed("split-depth", "1..1000000"), "refused");
}

TEST(Config, BlocksKeepTheirOrderAndOverrideTheTop) {
  const Plan plan = plan_of(
      "size = 6\nthreads = '1..all:x2, all'\nrestarts = 1_000\n"
      "[[sudoku]]\n[[queens]] # note\nsize = [4, '8..9']\nthreads = 3\n[[sudoku]]\nseed = 5\n");
  std::vector<int> sizes(plan.jobs.size());
  std::ranges::transform(plan.jobs, sizes.begin(), [](const auto& job) { return *job->size; });
  EXPECT_EQ(sizes, (std::vector{6, 4, 8, 9, 6}));
  EXPECT_EQ(to_text(plan.blocks[0].values.at("threads")), "1,2,4,6");
  EXPECT_EQ(to_text(plan.blocks[1].values.at("threads")), "3");
  EXPECT_EQ(plan.jobs.front()->job_cells.at("seed"), Cell(99));
  EXPECT_EQ(plan.jobs.back()->job_cells.at("seed"), Cell(5));
}

TEST(Config, AsWindowsSavesItIsTheSame) {
  EXPECT_FALSE(find_difference(plan_of("repeat = 2\n[[queens]]\n").blocks,
                               plan_of("\xef\xbb\xbfrepeat = 2\r\n\r\n[[queens]]\r\n").blocks));
}

TEST(Config, FaultsNameTheirLineAndRemedy) {
  expect_refusal("[[sudoku]]\nrestart = 5",
                 R"(study.toml:2: unknown key "restart" in [[sudoku]]; did you mean "restarts"?)");
  expect_refusal("[[queens]]\ndepth = 2", "did you mean \"split-depth\"");
  expect_refusal("Time_Limit = 5\n[[queens]]", "did you mean \"time-limit\"");
  expect_refusal("[[queen]]", R"(:1: unknown key "queen"; did you mean "queens")");
  expect_refusal("\nrepeat = 2.5\n[[queens]]", ":2: repeat: the floating-point \"2.5\"");
  expect_refusal("[[queens]]\nsize = []", "is not allowed");
  expect_refusal("[[queens]]\nsize = [[4]]", "wrong type");
  expect_refusal("restarts = 0\n[[queens]]", ":1: restarts");
  expect_refusal("[[queens]]\nout = 'x'", "above the first block");
  expect_refusal("[[queens]\n", "study.toml:1: ");
  expect_refusal("repeat = 2", "no [[queens]] or [[sudoku]]");
  std::string deep = "a";
  for (int level = 0; level < 100'000; ++level) deep += ".a";
  expect_refusal(deep + " = 1", "nesting");
}

TEST(Plan, RefusesWhatCannotRun) {
  expect_refusal("\n[[sudoku]]\nstrategy = 'scan'\nsize = [9, 16]", ":2: strategy scan");
  expect_refusal("[[sudoku]]\nsize = 7", "no box shape");
  expect_refusal("[[sudoku]]\nstrategy = 'scan'\ngivens = 40", "givens");
  expect_refusal("[[sudoku]]\nstrategy = 'scan'\nrace = true", "--race");
  expect_refusal("shard = '0/2'\n[[sudoku]]", "explicit --seed");
  expect_refusal("shard = '0/2'\n[[queens]]\nthreads = [1, 2]", "threads");
  expect_refusal("repeat = 100000\n[[queens]]\nsize = '1..28'\nthreads = '1..1024'", "100000 runs");
}

TEST(Plan, MethodsWithoutVectorsOrDepthRunOnce) {
  EXPECT_EQ(plan_of("isa = 'all'\n[[queens]]\nkernel = 'classic'").runs.size(), 1U);
  EXPECT_EQ(plan_of("[[queens]]\nkernel = 'join'\nsplit-depth = '1..3'").jobs.size(), 1U);
}

TEST(Plan, AParameterListMakesJobsOnlyForItsStrategy) {
  const Plan plan = plan_of(
      "[[sudoku]]\nstrategy = ['climb', 'anneal']\ntemperature = [0.5, 1]\ncooling = 0.8\n"
      "policy-steps = [10, 20]");
  ASSERT_EQ(plan.jobs.size(), 3U);
  EXPECT_EQ(plan.jobs[0]->description, "sudoku 9 climb");
  EXPECT_EQ(plan.jobs[1]->description, "sudoku 9 anneal temperature 0.5");
  EXPECT_EQ(plan.jobs[2]->job_cells.at("cooling"), Cell(0.8));
}

TEST(Plan, LowersADepthThatGivesTooManyTasks) {
  const Plan plan = plan_of("[[queens]]\nkernel = 'classic'\nsize = 28\nsplit-depth = 28");
  EXPECT_LE(plan.jobs.front()->as_tasks()->split()->size(), queens::max_tasks);
  EXPECT_EQ(plan.warnings.size(), 1U);
}

TEST(Plan, ATimeoutDropsLargerSizesOfItsOwnInstancesAlone) {
  const Plan plan = plan_of("seed = 1\n[[sudoku]]\nsize = [9, 16]\ngivens = [45, 95]");
  EXPECT_EQ(at_least_as_slow(plan, plan.series.front()), (std::set<std::size_t>{0, 2}));
}

TEST(Plan, EachRoundIsASeededShuffleOfAllSettings) {
  const auto order = [](int seed) {
    const Plan plan =
        plan_of(fmt::format("seed = {}\nrepeat = 5\n[[queens]]\nsize = '1..8'", seed));
    std::vector<std::vector<std::size_t>> rounds(5);
    for (const auto& run : plan.runs) rounds[run.repeat - 1].push_back(run.series);
    EXPECT_TRUE(std::ranges::is_sorted(plan.runs, {}, &plan::Run::repeat));
    for (const auto& round : rounds) EXPECT_EQ(std::set(round.begin(), round.end()).size(), 8U);
    EXPECT_EQ(std::set(rounds.begin(), rounds.end()).size(), 5U);
    return rounds;
  };
  EXPECT_EQ(order(1), order(1));
  EXPECT_NE(order(1), order(2));
}

TEST(Manifest, HoldsEnoughToMakeThePlanAgainElsewhere) {
  const Plan plan = plan_of("repeat = 3\ntime-limit = 0.1\n[[sudoku]]\ngivens = 40\n[[queens]]");
  const auto parse = [&](const std::string& text) {
    return store::parse_manifest(text, "manifest.json", plan.workloads);
  };
  const store::Manifest manifest = parse(store::manifest_text(plan, {}));
  const Plan again = make_plan(manifest.request, {64, 1, {"neon"}, 5}, {});
  EXPECT_FALSE(find_difference(plan.blocks, again.blocks));
  EXPECT_EQ(again.order_seed, plan.order_seed);
  EXPECT_THROW(parse(R"({"format_version": 4})"), InputError);
  EXPECT_THROW(parse(std::string(100'000, '[')), InputError);
}

}  // namespace
}  // namespace boardbench::plan
