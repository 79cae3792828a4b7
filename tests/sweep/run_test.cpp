#include <gtest/gtest.h>

#include <atomic>
#include <functional>
#include <numeric>
#include <utility>

#include "core/error.hpp"
#include "sweep/keep/summary.hpp"
#include "sweep/plans.hpp"
#include "sweep/ranks/protocol.hpp"
#include "sweep/run/advice.hpp"
#include "sweep/run/runner.hpp"
#include "workloads/queens/kernels/answer.hpp"

namespace boardbench::sweep {
namespace {

using testing::plan_of;

/// A clock that stands still, but for one scripted jump while the workers of each run are at work.
class Script final : public driver::Clock, public Observer {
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
  void running(std::size_t run, double /*share*/, double /*elapsed_s*/) override {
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
  const auto transport = cluster::connect();
  Leader leader(*transport);
  const Session session{plan, store, leader, script, {}, script};
  do_runs(session);
  do_passes(session);
  return store.history();
}

TEST(Summary, MatchesValuesWorkedOutIndependently) {
  const Plan plan = plan_of("repeat = 10\nwarmup = 2\nthreads = [1, 4]\n[[queens]]");
  const std::vector<double> serial{12, 9, 30, 10, 11, 8, 13, 14, 10.5, 11.5};
  const std::vector<double> parallel{4, 3, 5, 3.5, 4.5, 2, 3.75, 3.75, 6, 3.25};
  Script script([&](std::size_t run) {
    return (plan.setting_of(run).threads == 1 ? serial : parallel)[plan.runs[run].repeat - 1];
  });
  Store store(plan, nullptr);
  const History history = run_all(plan, store, script);
  const std::vector<SummaryRow> rows = summarise(plan, history);

  EXPECT_EQ(script.warmups, 4);
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0].times, serial);
  EXPECT_EQ(rows[0].median_s, 11.25);
  EXPECT_DOUBLE_EQ(rows[0].mean_s.value(), 12.9);
  EXPECT_EQ(rows[0].interval.value().low, 9);  // The second and the ninth of ten.
  EXPECT_EQ(rows[0].interval.value().high, 14);
  EXPECT_FALSE(rows[0].karp_flatt);
  EXPECT_EQ(rows[1].median_s, 3.75);
  EXPECT_EQ(rows[1].speedup, 3);
  EXPECT_EQ(rows[1].efficiency, 0.75);
  EXPECT_DOUBLE_EQ(rows[1].karp_flatt.value(), 1.0 / 9);  // (1/3 - 1/4) / (1 - 1/4)
  EXPECT_NE(advice_after(rows, 0).at(0).find("outliers"), std::string::npos);
}

TEST(Summary, RacesCompareMeans) {
  const Plan plan = plan_of("repeat = 3\nthreads = [1, 2]\n[[sudoku]]\nsize = 4\nrace = true");
  Script script([&](std::size_t run) {
    return plan.setting_of(run).threads == 1 && plan.runs[run].repeat == 3 ? 10 : 1;
  });
  Store store(plan, nullptr);
  const History history = run_all(plan, store, script);
  EXPECT_EQ(summarise(plan, history).at(1).speedup, 4);
}

TEST(Summary, LeavesOutResumedRunsAndHasNoMedianAfterATimeout) {
  const Plan plan = plan_of("repeat = 5\n[[queens]]");
  History history;
  history.runs.resize(5);
  for (RunRecord& run : history.runs) run.wall_s = 2;
  for (const int run : {0, 1, 2}) {
    history.runs[run].timing = Timing::resumed;
    history.runs[run].wall_s = 50;
  }
  EXPECT_EQ(summarise(plan, history).at(0).median_s, 2);
  for (const int run : {0, 1, 2}) history.runs[run].status = Status::timeout;
  EXPECT_EQ(summarise(plan, history).at(0).timeouts, 3);
  EXPECT_FALSE(summarise(plan, history).at(0).median_s);
}

TEST(Statistics, IntervalsUseTheRanksOfTheSignTest) {
  // The critical values of the two-sided sign test at 5%, plus one.
  const std::vector<std::pair<int, int>> ranks{{1, 0},  {5, 0},   {6, 1},    {8, 1},     {9, 2},
                                               {20, 6}, {30, 10}, {100, 40}, {1000, 469}};
  for (const auto& [count, rank] : ranks) {
    std::vector<double> samples(count);
    std::iota(samples.rbegin(), samples.rend(), 1);
    const Interval interval = median_interval(samples).value_or(Interval{0, count + 1.0});
    EXPECT_EQ(interval.low, rank) << count;
    EXPECT_EQ(interval.high, count + 1 - rank) << count;
  }
}

/// Runs 8 queens after a checkpoint that claims task 0, with no solutions in it.
RunRecord resume_after_false_checkpoint(int revisions_ago) {
  const Plan plan = plan_of("[[queens]]\nkernel = 'classic'\nsplit-depth = 1");
  const testing::TempFolder temp;
  results::Folder folder(temp.path(), false);
  Checkpoint checkpoint{plan.jobs[0].revision() - revisions_ago, 8, {}, 5, 5};
  checkpoint.account.done.insert({0, 1});
  Store(plan, &folder).add_checkpoint(checkpoint);
  Store store(plan, &folder);
  Script script;
  return run_all(plan, store, script).runs.at(0);
}

TEST(Resume, AddsOnlyTheMissingTasksAndChecksTheTotal) {
  const RunRecord run = resume_after_false_checkpoint(0);
  EXPECT_EQ(run.timing, Timing::resumed);
  EXPECT_EQ(run.status, Status::wrong);
  EXPECT_EQ(run.wall_s, 6);
  const queens::Problem job{8, queens::kernels().data(), 1};
  EXPECT_EQ(queens::read_answer(job, run.tally).solutions, 92U - 4);
}

TEST(Resume, StartsARunOfAnotherRevisionAgain) {
  const RunRecord run = resume_after_false_checkpoint(1);
  EXPECT_EQ(run.timing, Timing::measured);
  EXPECT_EQ(run.status, Status::ok);
}

TEST(Checks, RunsAndPassesMustAgreeWithEarlierRuns) {
  const Plan plan = plan_of("repeat = 2\n[[sudoku]]\nsize = 4\nrestarts = 10");
  const testing::TempFolder temp;
  results::Folder folder(temp.path(), false);
  Store store(plan, &folder);
  RunRecord other;
  other.revision = plan.jobs[0].revision();
  store.add_run({other});
  Script script;
  const History history = run_all(plan, store, script);
  EXPECT_EQ(history.runs.at(1).status, Status::wrong);
  EXPECT_TRUE(history.passes.at(1).wrong);
}

/// A second rank that introduces itself as another release.
class OldFollower final : public cluster::Transport {
 public:
  [[nodiscard]] int rank() const override { return 0; }
  [[nodiscard]] int size() const override { return 2; }
  void send(int /*to*/, int tag, std::string_view /*bytes*/) override { heard.push_back(tag); }
  std::optional<cluster::Packet> poll() override {
    return cluster::Packet{1, static_cast<int>(Tag::hello), cluster::pack(std::string("0.1"))};
  }
  void finish() override {}

  std::vector<int> heard;
};

TEST(Ranks, OfAnotherVersionAreRefusedAndDismissed) {
  OldFollower follower;
  EXPECT_THROW(Leader(follower).agree_on(plan_of("[[queens]]")), InputError);
  EXPECT_EQ(follower.heard, std::vector{static_cast<int>(Tag::dismiss)});
}

}  // namespace
}  // namespace boardbench::sweep
