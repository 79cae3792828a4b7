#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>

#include "analysis/conclusions.hpp"
#include "analysis/gate.hpp"
#include "analysis/rounds.hpp"
#include "analysis/tables.hpp"
#include "core/error.hpp"
#include "exec/threads/function_tasks.hpp"
#include "run/runner.hpp"
#include "support/plans.hpp"
#include "support/sweeps.hpp"
#include "workloads/queens/job.hpp"
#include "workloads/queens/kernels/join/join.hpp"
#include "workloads/queens/kernels/slots.hpp"
#include "workloads/queens/workload.hpp"

namespace boardbench::run {
namespace {

using plan::History;
using plan::Plan;
using store::Store;
using testing::has;
using testing::history_of;
using testing::plan_of;

/// A clock that stands still, but for one scripted jump while the workers of each run are at work.
class Script final : public exec::Clock, public Observer {
 public:
  explicit Script(std::function<double(std::size_t run)> seconds = [](std::size_t) { return 1; })
      : seconds_(std::move(seconds)) {}

  [[nodiscard]] double wall() const override { return now_; }

  [[nodiscard]] double thread_cpu() const override {
    now_ += jump_.exchange(0);
    return 0;
  }

  void warming_up(std::size_t /*run*/) override {
    ++warmups;
    jump_ = 1000;
  }

  void running(std::size_t run, const RunProgress& /*progress*/) override {
    if (std::exchange(last_run_, run) != run) jump_ = seconds_(run);
  }

  int warmups = 0;

 private:
  std::function<double(std::size_t)> seconds_;
  std::optional<std::size_t> last_run_;
  mutable std::atomic<double> now_ = 0;
  mutable std::atomic<double> jump_ = 0;
};

History run_all(const Plan& plan, Store& store, Script& script) {
  return testing::run_all(plan, store, script, script);
}

History run_all(const Plan& plan, Script&& script = Script()) {
  Store store(plan, nullptr);
  return run_all(plan, store, script);
}

TEST(Summary, MatchesValuesWorkedOutIndependently) {
  const Plan plan = plan_of("repeat = 10\nwarmup = 2\nthreads = [1, 4]\n[[queens]]");
  const std::vector<double> serial{12, 9, 30, 10, 11, 8, 13, 14, 10.5, 11.5};
  const std::vector<double> parallel{4, 3, 5, 4, 2.75, 2, 6.5, 7, 3.5, 5.75};
  Script script([&](std::size_t run) {
    return (plan.series_of(run).setting.threads == 1 ? serial
                                                     : parallel)[plan.runs[run].repeat - 1];
  });
  Store store(plan, nullptr);
  const History history = run_all(plan, store, script);
  const analysis::Summary rows = analysis::summarise(plan, history);

  EXPECT_EQ(script.warmups, 4);
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0].times(), serial);
  EXPECT_EQ(rows[0].time->value, 11.25);
  EXPECT_DOUBLE_EQ(rows[0].mean_s.value(), 12.9);
  EXPECT_EQ(rows[0].time->interval.value().low, 9);  // The second and the ninth of ten.
  EXPECT_EQ(rows[0].time->interval.value().high, 14);
  EXPECT_TRUE(summary_row(rows[0]).at("karp_flatt").empty());
  EXPECT_EQ(rows[1].scaling.speedup->value, 3);  // Of 2, 2, 2, 2.5, 3, 3, 3, 4, 4 and 6.
  EXPECT_EQ(rows[1].scaling.speedup->interval.value().low, 2);
  EXPECT_EQ(rows[1].scaling.speedup->interval.value().high, 4);
  EXPECT_EQ(rows[1].efficiency()->value, 0.75);
  EXPECT_DOUBLE_EQ(*summary_row(rows[1]).at("karp_flatt").number(),
                   1.0 / 9);  // (1/3 - 1/4) / (1 - 1/4)
  EXPECT_EQ(warnings_about(rows, {}).at(0).kind, "outliers");
}

TEST(Summary, RacesCompareMeansAndClaimNoInterval) {
  const Plan plan = plan_of("repeat = 6\nthreads = [1, 2]\n[[sudoku]]\nsize = 4\nrace = true");
  const History history = run_all(
      plan, Script([&](std::size_t run) {
        return plan.series_of(run).setting.threads == 1 && plan.runs[run].repeat == 3 ? 19 : 1;
      }));
  EXPECT_EQ(analysis::summarise(plan, history).at(1).scaling.speedup->value, 4);
  EXPECT_FALSE(analysis::summarise(plan, history).at(1).scaling.speedup->interval);
}

TEST(Summary, KeepsApartWhatWasResumedSuspendedOrMeasuredElsewhere) {
  const Plan plan = plan_of("repeat = 5\n[[queens]]");
  History history = history_of(plan, [](std::size_t, int round) { return round < 4 ? 50 : 2; });
  history.runs[0].timing = Timing::resumed;
  history.runs[1].timing = Timing::suspended;
  history.runs[2].platform = 2;
  const analysis::Summary rows = analysis::summarise(plan, history);
  EXPECT_EQ(rows.at(0).times(), (std::vector<double>{2, 2}));
  EXPECT_EQ(rows.at(1).times(), std::vector<double>{50});
  EXPECT_EQ(warnings_about(rows, {}).at(0).kind, "platforms");

  history.runs[3].status = Status::timeout;
  EXPECT_EQ(analysis::summarise(plan, history).at(0).timeouts, 1);
  EXPECT_FALSE(analysis::summarise(plan, history).at(0).time);
}

TEST(Summary, RelativeTimesAreOverTheFirstMethodOfTheSameProblemAndSetting) {
  const Plan plan = plan_of(
      "size = 9\nthreads = [1, 2]\n[[queens]]\nkernel = ['bitmask', 'join']\n[[sudoku]]\n"
      "[[command]]\nrun = 'true'\nexpect = 'queens'\n[[queens]]\nsize = 8");
  const History history =
      history_of(plan, [](std::size_t series, int) { return static_cast<double>(series + 1); });
  std::vector<double> relative;
  for (const auto& row : analysis::summarise(plan, history))
    relative.push_back(row.relative->value);
  EXPECT_EQ(relative, (std::vector<double>{1, 1, 3, 2, 1, 1, 7, 4, 1, 1}));
}

TEST(Verdicts, FailOnlyASlowdownThatIsLargeAndCertainDespiteDrift) {
  const Plan plan =
      plan_of("repeat = 8\nfail-above = 5\n[[command]]\nrun = ['first', 'near', 'noisy', 'slow']");
  History history = history_of(plan, [](std::size_t series, int round) {
    return round * std::array{1.0, 1.04, round % 3 == 0 ? 0.9 : 1.2, 1.06}[series];
  });
  const Words reasons = analysis::conclude(plan, history).regressions;
  ASSERT_EQ(reasons.size(), 1U);
  EXPECT_TRUE(has(reasons[0], "command slow") && has(reasons[0], "6.0% slower")) << reasons[0];
  for (auto& [run, record] : history.runs) record.status = Status::timeout;
  EXPECT_EQ(analysis::conclude(plan, history).regressions.size(), 4U);
}

TEST(AutoRepeat, StopsAtThePrecisionOrElseTheBudgetAndSaysWhich) {
  const Plan plan = plan_of("repeat = 'auto'\nbudget = 90\nthreads = 1\n[[queens]]\nsize = [4, 5]");
  const History steady = run_all(plan);
  EXPECT_EQ(steady.runs.size(), 20U);
  EXPECT_TRUE(
      has(find_ending(analysis::summarise(plan, steady), 10)->sentence, "within the precision"));
  EXPECT_TRUE(runs_to_do(plan, steady).empty());

  const History noisy =
      run_all(plan, Script([&](std::size_t run) { return 1 + plan.runs[run].repeat % 2; }));
  EXPECT_EQ(noisy.last_round, 30);
  EXPECT_TRUE(has(find_ending(analysis::summarise(plan, noisy), 30)->sentence, "budget of 90 s"));
}

TEST(Warnings, NameEachHazardOfTheMachine) {
  const Plan plan = plan_of("[[queens]]\nkernel = 'join'\nsize = 24");
  exec::Cluster cluster{{}, 1, 6};
  cluster.machine.usable_cores = 6;
  cluster.machine.isas = plan.environment.isas;
  EXPECT_TRUE(warnings_before(plan, cluster, true).empty());
  EXPECT_EQ(warnings_before(plan, cluster, false).begin()->kind, "debug_build");
  cluster.machine.load = cluster.machine.runnable = 1'000'000;
  EXPECT_EQ(warnings_before(plan, cluster, true).begin()->kind, "busy");

  Devices devices;
  cluster.machine.memory_bytes = 6 * plan.jobs.front()->as_tasks()->memory_per_thread;
  EXPECT_NO_THROW(check_fit(plan, {0}, cluster, devices));
  --cluster.machine.memory_bytes;
  EXPECT_THROW(check_fit(plan, {0}, cluster, devices), InputError);
}

TEST(Warnings, TwoRanksUnderAQuotaOfOneCoreAreTooMany) {
  exec::Cluster cluster{{}, 2, 1};
  EXPECT_EQ(warnings_before(plan_of("threads = 1\n[[queens]]"), cluster, true).begin()->kind,
            "oversubscribed");
}

TEST(Warnings, ASpeedupAboveTheThreadsIsFlagged) {
  const Plan plan = plan_of("threads = [1, 2]\n[[queens]]");
  const History history =
      history_of(plan, [](std::size_t series, int) { return series ? 1 : 2.41; });
  EXPECT_EQ(warnings_about(analysis::summarise(plan, history), {}).at(0).kind, "superlinear");
}

/// Runs 8 queens after a checkpoint that claims task 0, with no solutions in it.
RunRecord resume_after_false_checkpoint(int revisions_ago) {
  const Plan plan = plan_of("[[queens]]\nkernel = 'classic'\nsplit-depth = 1");
  testing::PlanFolder results(plan);
  plan::Checkpoint checkpoint{plan.jobs[0]->revision - revisions_ago, 8, {}, 5, 5};
  checkpoint.sum.done.insert({0, 1});
  Store(plan, &results.folder).add_checkpoint(0, checkpoint);

  Store store(plan, &results.folder);
  Script script;
  return run_all(plan, store, script).runs.at(0);
}

TEST(Resume, AddsOnlyTheMissingTasksAndChecksTheTotal) {
  const RunRecord run = resume_after_false_checkpoint(0);
  EXPECT_EQ(run.timing, Timing::resumed);
  EXPECT_EQ(run.status, Status::wrong);
  EXPECT_EQ(run.wall_s, 6);
  EXPECT_EQ(run.tally[queens::total_slot], 92U - 4);
}

TEST(Resume, StartsARunOfAnotherRevisionAgain) {
  const RunRecord run = resume_after_false_checkpoint(1);
  EXPECT_EQ(run.timing, Timing::measured);
  EXPECT_EQ(run.status, Status::ok);
}

TEST(Checks, RunsAndPassesMustAgreeWithEarlierRuns) {
  const Plan plan = plan_of("repeat = 2\n[[sudoku]]\nsize = 4\nrestarts = 10");
  testing::PlanFolder results(plan);
  Store store(plan, &results.folder);
  RunRecord other;
  other.revision = plan.jobs[0]->revision;
  store.commit({.runs = {{0, other}}});

  Script script;
  const History history = run_all(plan, store, script);
  EXPECT_EQ(history.runs.at(1).status, Status::wrong);
  EXPECT_TRUE(history.passes.at(1).wrong);
}

/// How many more times task 5 of the faulty kernel finds one solution too many.
std::atomic<int> planted_errors = 0;

std::unique_ptr<TaskList> split_with_fault(int size, int revision) {
  const std::shared_ptr<TaskList> tasks = queens::join::split(size, revision);
  return std::make_unique<exec::FunctionTasks>(tasks->size(), [tasks](Isa isa) {
    return [worker = std::shared_ptr(tasks->make_worker(isa))](std::uint64_t task,
                                                               const std::stop_token& stop) {
      std::optional<Tally> tally = worker->run(task, stop);
      if (task == 5 && planted_errors-- > 0) ++tally.value()[queens::total_slot];
      return tally;
    };
  });
}

/// It runs as the one shard of a count, which no published total can expose.
History audit_with_errors(int errors) {
  static queens::Kernel faulty =
      *std::ranges::find(queens::kernels(), "join", &queens::Kernel::name);
  faulty.split = split_with_fault;
  planted_errors = errors;
  Workload workload = queens::workload();
  workload.add_jobs = [](Values&, JobSink& sink) {
    sink.add(queens::make_job({.size = 10, .kernel = &faulty, .revision = 1}, Audit{100, 0}));
  };
  const std::array<const Workload*, 1> workloads{&workload};
  return run_all(plan_of("shard = '0/1'\nthreads = 1\n[[queens]]", workloads));
}

std::string wrong_answers(const History& history) {
  std::string messages;
  for (const plan::Warning& warning : history.warnings) {
    if (warning.kind == "wrong") messages += warning.message;
  }
  return messages;
}

TEST(Audit, CatchesAPlantedErrorAndNamesItsTask) {
  EXPECT_FALSE(audit_with_errors(0).any_wrong());
  const History always = audit_with_errors(1000);
  EXPECT_EQ(always.runs.at(0).status, Status::wrong);
  EXPECT_TRUE(has(wrong_answers(always), "task 5 ")) << wrong_answers(always);
}

TEST(Audit, CatchesAnErrorThatStruckOnlyTheTimedRun) {
  EXPECT_TRUE(has(wrong_answers(audit_with_errors(1)), "the timed run miscounted"));
}

/// A second rank that introduces itself as another release.
class OldFollower final : public exec::Transport {
 public:
  [[nodiscard]] int rank() const override { return 0; }
  [[nodiscard]] int size() const override { return 2; }
  void send(int /*to*/, int tag, std::string_view /*bytes*/) override { heard.push_back(tag); }
  std::optional<exec::Packet> poll() override {
    return exec::Packet{1, static_cast<int>(exec::Tag::hello), exec::pack(std::string("0.1"))};
  }
  void finish() override {}

  std::vector<int> heard;
};

TEST(Ranks, OfAnotherVersionAreRefusedAndDismissed) {
  OldFollower follower;
  EXPECT_THROW(exec::Leader(follower).check_releases(), InputError);
  EXPECT_EQ(follower.heard, std::vector{static_cast<int>(exec::Tag::dismiss)});
}

}  // namespace

}  // namespace boardbench::run
