// The engine runs tasks that wait for known times, on a clock that each thread has to itself.
#include <gtest/gtest.h>

#include <numeric>

#include "analysis/conclusions.hpp"
#include "analysis/tables.hpp"
#include "core/random.hpp"
#include "support/plans.hpp"
#include "support/sweeps.hpp"

namespace boardbench::analysis {
namespace {

/// All in seconds.
struct Waits {
  std::vector<double> tasks = std::vector<double>(16, 1);
  double to_split = 0;
  double for_each_draw = 0;  ///< Only beside other workers, like the next.
  double slowdown = 1;
  double blocked = 0;        ///< In each task, beside other workers.
  double held_up = 0;        ///< Likewise, but waiting for a core.
  double held_up_alone = 0;  ///< In task 3 of the run on one worker.
};

class PrivateClock final : public exec::Clock, public run::Observer {
 public:
  explicit PrivateClock(const plan::Plan& plan) : plan_(plan) {}

  [[nodiscard]] double wall() const override { return now; }
  [[nodiscard]] double thread_cpu() const override { return now - off_core; }
  [[nodiscard]] std::optional<double> thread_waited() const override { return waited; }
  void running(std::size_t run, const run::RunProgress& /*progress*/) override {
    is_parallel = plan_.series_of(run).setting.threads > 1;
  }

  static inline thread_local double now = 0;
  static inline thread_local double off_core = 0;
  static inline thread_local double waited = 0;
  static inline std::atomic<bool> is_parallel = false;

 private:
  const plan::Plan& plan_;
};

Waits planted;

class WaitingTasks final : public TaskList, public Worker {
 public:
  explicit WaitingTasks(std::uint64_t count) : count_(count) {}

  [[nodiscard]] std::uint64_t size() const override { return count_; }
  [[nodiscard]] std::uint64_t least_grain() const override {
    return planted.for_each_draw > 0 ? 2 : 1;
  }
  [[nodiscard]] std::unique_ptr<Worker> make_worker(Isa /*isa*/) const override {
    return std::make_unique<WaitingTasks>(count_);
  }
  void expect(std::span<const std::uint64_t> /*tasks*/) override {
    if (PrivateClock::is_parallel) PrivateClock::now += planted.for_each_draw;
  }
  std::optional<Tally> run(std::uint64_t task, const std::stop_token& /*stop*/) override {
    PrivateClock::now += planted.tasks[task % planted.tasks.size()] *
                         (PrivateClock::is_parallel ? planted.slowdown : 1);
    const double alone = task == 3 ? planted.held_up_alone : 0;
    const double held_up = PrivateClock::is_parallel ? planted.held_up : alone;
    const double off_core = held_up + (PrivateClock::is_parallel ? planted.blocked : 0);
    PrivateClock::waited += held_up;
    PrivateClock::off_core += off_core;
    PrivateClock::now += off_core;
    return Tally{};
  }

 private:
  std::uint64_t count_;
};

class WaitingJob final : public TaskJob {
 public:
  explicit WaitingJob(Number workers) : count_(workers * planted.tasks.size()) {}

  [[nodiscard]] std::unique_ptr<TaskList> split() const override {
    PrivateClock::now += planted.to_split;
    return std::make_unique<WaitingTasks>(count_);
  }
  [[nodiscard]] std::optional<std::string> find_fault(const Tally& /*tally*/) const override {
    return {};
  }
  [[nodiscard]] Row answer(const RunRecord& /*run*/, int /*repeat*/) const override { return {}; }

 private:
  std::uint64_t count_;
};

/// The summary's row for this many threads, on 16 cores, with the prediction for as many. Under
/// `static`, real time decides nothing.
Row scale(const Waits& waits, int threads, const std::string& more = "") {
  static const Workload waiting{
      .name = "waits", .summary = "", .options = {}, .add_jobs = [](Values&, JobSink& sink) {
        sink.for_each_copy(Seeded::no, [&](const Copy& copy) {
          sink.add(std::make_unique<WaitingJob>(copy.workers));
        });
      }};
  static const std::array workloads{&waiting};
  planted = waits;
  plan::Plan plan = testing::plan_of(
      fmt::format("repeat = 6\nscheduler = 'static'\nthreads = [1, {}]\n{}\n[[waits]]", threads,
                  more),
      workloads, 16);
  store::Store store(plan, nullptr);
  PrivateClock clock(plan);
  const plan::History history = testing::run_all(plan, store, clock, clock);
  const Summary summary = summarise(plan, history);
  return summary_row(summary.at(1)) + Row{{"predicted", summary.at(0).model->speedup_on(threads)}};
}

void expect_figures(const Row& row, const std::map<std::string, double>& expected) {
  for (const auto& [column, value] : expected) {
    EXPECT_NEAR(row.at(column).number().value_or(-1), value, 1e-6) << column;
  }
}

TEST(Scaling, EqualTasksLoseNothingAndGetNoDiagnosis) {
  for (const int threads : {2, 4, 16}) {
    const Row row = scale({}, threads);
    expect_figures(row, {{"efficiency", 1},
                         {"load_balance", 1},
                         {"scheduling_efficiency", 1},
                         {"work_scaling", 1},
                         {"speedup_ceiling", 16}});
    EXPECT_TRUE(row.at("diagnosis").empty());
  }
}

TEST(Scaling, OneLongTaskIsImbalance) {
  Waits waits;
  waits.tasks[3] = 5;
  const Row row = scale(waits, 16);
  expect_figures(
      row, {{"load_balance", 20.0 / 16 / 5}, {"load_balance_high", 0.25}, {"speedup_ceiling", 4}});
  EXPECT_EQ(row.at("diagnosis").text(),
            "on 16 threads, 75% is lost to imbalance: the longest task is 25% of the work; split "
            "the work into "
            "more tasks. The longest task and the serial part cap the speed-up at 4.0.");
}

TEST(Scaling, IdleWorkersCount) {
  const Row row = scale({.tasks = {1, 1}}, 8);
  expect_figures(row, {{"load_balance", 0.25}});
  EXPECT_TRUE(testing::has(row.at("diagnosis").text(), "only 2 tasks"));
}

TEST(Scaling, UnequalSharesBlameTheScheduler) {
  Waits waits;
  std::iota(waits.tasks.begin(), waits.tasks.end(), 1);
  const Row row = scale(waits, 2);
  expect_figures(row, {{"load_balance", 68.0 / 100}});
  EXPECT_TRUE(testing::has(row.at("diagnosis").text(), "--scheduler steal"));
}

TEST(Scaling, EachOtherPlantedCauseIsTheOneDiagnosed) {
  const Row serial = scale({.to_split = 4}, 8);
  expect_figures(serial,
                 {{"scheduling_efficiency", (2.0 / 6) / (16.0 / 20)}, {"speedup_ceiling", 4}});
  EXPECT_EQ(serial.at("lost_to"), Cell("serial"));

  const Row overhead = scale({.for_each_draw = 1}, 8);
  expect_figures(overhead, {{"scheduling_efficiency", 2.0 / 3}, {"load_balance", 1}});
  EXPECT_EQ(overhead.at("lost_to"), Cell("overhead"));

  const Row slower = scale({.slowdown = 1.6}, 4);
  expect_figures(slower, {{"work_scaling", 1 / 1.6}, {"scheduling_efficiency", 1}});
  EXPECT_EQ(slower.at("lost_to"), Cell("contention"));
}

TEST(Scaling, TasksThatBlockAreNotBlamedOnTheHardware) {
  const Row row = scale({.blocked = 1}, 4);
  expect_figures(row, {{"core_share", 1}, {"cpu_scaling", 0.5}, {"disturbed", 0}});
  EXPECT_EQ(row.at("lost_to"), Cell("blocking"));
}

TEST(Scaling, WaitingForACoreIsTheOnlyCauseThatADisturbedSeriesGets) {
  const Row row = scale({.tasks = {5, 1, 1, 1}, .slowdown = 1.25, .held_up = 2.5}, 4);
  expect_figures(
      row, {{"core_share", 0.5}, {"cpu_scaling", 0.8}, {"work_scaling", 0.4}, {"disturbed", 1}});
  EXPECT_EQ(row.at("lost_to"), Cell("busy"));
  EXPECT_FALSE(testing::has(row.at("diagnosis").text(), "longest"));
}

TEST(Scaling, APreemptionLengthensNoTaskAndDisturbsTheSpeedup) {
  const Row row = scale({.held_up_alone = 16}, 4);
  expect_figures(row,
                 {{"speedup_ceiling", 16}, {"predicted", 4}, {"core_share", 2}, {"disturbed", 1}});
  EXPECT_TRUE(testing::has(row.at("diagnosis").text(), "the runs on one thread waited"));
}

TEST(Scaling, TooFewCoresIsTheOnlyCauseForMoreThreadsThanCores) {
  const Row row = scale({.tasks = std::vector<double>(32, 1), .held_up = 1}, 32);
  expect_figures(row, {{"oversubscribed", 1}, {"disturbed", 0}});
  EXPECT_EQ(row.at("lost_to"), Cell("oversubscribed"));
}

TEST(Scaling, NoCureIsOneThatIsInForce) {
  EXPECT_TRUE(testing::has(scale({.slowdown = 2}, 2).at("diagnosis").text(), "--pin"));
  EXPECT_FALSE(
      testing::has(scale({.slowdown = 2}, 2, "pin = true").at("diagnosis").text(), "--pin"));
}

TEST(Scaling, ThePredictionIsWhatHappensAndNeverPassesTheCeiling) {
  Random random(5);
  for (const int count : {3, 17, 64, 65, 1000}) {
    Waits waits{.tasks = {}, .to_split = random.below(5) / 2.0};
    for (int task = 0; task < count; ++task) waits.tasks.push_back(1 + random.below(4));
    waits.tasks[random.below(count)] = 50;
    for (const int threads : {2, 16}) {
      const Row row = scale(waits, threads);
      const double predicted = row.at("predicted").number().value();
      EXPECT_LE(predicted, row.at("speedup_ceiling").number().value() + 1e-9);
      EXPECT_NEAR(predicted / row.at("speedup").number().value(), 1, 0.1)
          << count << " on " << threads;
    }
  }
}

TEST(Scaling, NoCauseTakesMoreThanTheWholeLoss) {
  const Row row = scale({.tasks = {1, 1}, .slowdown = 0.5}, 8);
  EXPECT_TRUE(testing::has(row.at("diagnosis").text(), "50% is lost to imbalance"));
}

TEST(Scaling, TheFactorsMultiplyToTheEfficiency) {
  const Row row = scale({.tasks = {3, 1, 1, 1, 1, 1, 1, 1}, .to_split = 1, .slowdown = 1.25}, 4);
  expect_figures(row, {{"load_balance", 12.5 / 4 / 5},
                       {"scheduling_efficiency", (5.0 / 6) / (10.0 / 11)},
                       {"work_scaling", 0.8},
                       {"efficiency", 11.0 / (4 * 6)}});
}

TEST(Scaling, WeakRowsHaveFiguresOfTheirOwn) {
  const Row row = scale({.slowdown = 1.25}, 4, "weak = true");
  expect_figures(
      row,
      {{"median_s", 20}, {"weak_efficiency", 0.8}, {"scaled_speedup", 3.2}, {"work_scaling", 0.8}});
  EXPECT_EQ(row.at("scaling"), Cell("weak"));
  EXPECT_TRUE(row.at("speedup").empty() && row.at("efficiency").empty() &&
              row.at("karp_flatt").empty());
}

}  // namespace

}  // namespace boardbench::analysis
