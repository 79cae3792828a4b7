#include <gtest/gtest.h>

#include "analysis/agreement.hpp"
#include "analysis/conclusions.hpp"
#include "analysis/gate.hpp"
#include "analysis/ranking.hpp"
#include "analysis/rounds.hpp"
#include "analysis/tables.hpp"
#include "core/error.hpp"
#include "plan/pairing.hpp"
#include "plan/questions.hpp"
#include "support/normal.hpp"
#include "support/plans.hpp"
#include "support/sweeps.hpp"

namespace boardbench::analysis {
namespace {

using testing::has;
using testing::history_of;
using testing::normal;
using testing::plan_of;

/// The rows of ranking.csv.
std::vector<Row> ranking_rows(const plan::Plan& plan, const plan::History& history) {
  const Summary summary = summarise(plan, history);
  std::vector<Row> rows;
  for (const Ranking& ranking : rank(summary)) {
    for (const Standing& standing : ranking.standings)
      rows.push_back(ranking_row(ranking, standing));
  }
  return rows;
}

/// "method place verdict", for each row.
Words outcomes(const plan::Plan& plan, const plan::History& history) {
  Words lines;
  for (const Row& row : ranking_rows(plan, history)) {
    lines.push_back(fmt::format("{} {} {}", row.at("method").text(), row.at("place").text(),
                                row.at("verdict").text()));
  }
  return lines;
}

void set_status(const plan::Plan& plan, plan::History& history, std::size_t series, Status status) {
  for (auto& [run, record] : history.runs) {
    if (plan.runs[run].series == series) record.status = status;
  }
}

TEST(Ranking, OrdersAClassWithItsTiesAndItsDisqualified) {
  const plan::Plan plan =
      plan_of("repeat = 12\n[[command]]\nrun = ['e', 'a', 'c', 'b', 'd', 'late', 'crash']");
  plan::History history = history_of(plan, [](std::size_t series, int round) {
    const double wobble = round % 3 == 0 ? 0.97 : 1.02;
    return round * std::array{9.0, 1.0, 2.0, wobble, 2 * wobble, 0.1, 0.1}[series];
  });
  set_status(plan, history, 5, Status::timeout);
  set_status(plan, history, 6, Status::failed);
  EXPECT_EQ(outcomes(plan, history),
            (Words{"a 1 tied", "b 1 tied", "c 3 slower", "d 3 slower", "e 5 slower",
                   "late  disqualified", "crash  disqualified"}));
  EXPECT_DOUBLE_EQ(ranking_rows(plan, history).at(4).at("ratio").number().value(), 9);
}

TEST(Ranking, AMethodThatIsWrongAtOneSizeIsRankedAtNone) {
  const plan::Plan plan =
      plan_of("repeat = 6\n[[command]]\nsize = [11, 12]\nrun = ['quick', 'sound']");
  plan::History history = history_of(plan, [](std::size_t series, int) { return 1 + series % 2; });
  set_status(plan, history, 0, Status::wrong);
  EXPECT_EQ(outcomes(plan, history),
            (Words{"sound 1 best", "quick  disqualified", "sound 1 best", "quick  disqualified"}));
  EXPECT_EQ(ranking_rows(plan, history).at(3).at("reason"), Cell("wrong at size 11"));
  EXPECT_EQ(summarise(plan, history).at(1).first_method->number, 2U);  // The first has no time.
}

TEST(Ranking, SpansEveryAxisButRanksAndThreadsAndTakesABaseline) {
  const plan::Plan plan = plan_of(
      "repeat = 8\nthreads = [1, 2]\nscheduler = ['static', 'steal']\nfail-above = 50\n"
      "baseline = 'Scheduler=static, grain 2'\ngrain = [1, 2]\n[[queens]]\nkernel = 'bitmask'");
  const plan::History history =
      history_of(plan, [](std::size_t series, int) { return 1 + series % 4; });
  const std::vector<Row> rows = ranking_rows(plan, history);
  ASSERT_EQ(rows.size(), 8U);
  EXPECT_EQ(rows[0].at("setting"), Cell("grain 1, scheduler static"));
  EXPECT_EQ(rows[0].at("verdict"), Cell("best"));
  EXPECT_EQ(rows[0].at("ratio"), Cell(0.5));
  EXPECT_EQ(rows[0].at("baseline"), Cell(2));
  EXPECT_EQ(rows[7].at("baseline"), Cell(6));
  EXPECT_EQ(analysis::conclude(plan, history).regressions.size(), 2U);
}

TEST(Ranking, ErraticTimesEarnNoShareOfFirstPlace) {
  const plan::Plan plan = plan_of("repeat = 8\n[[command]]\nrun = ['erratic', 'quick', 'steady']");
  const plan::History history = history_of(plan, [](std::size_t series, int round) {
    return std::array{round % 4 == 0 ? 0.5 : 5, 1.0, 1.5}[series];
  });
  EXPECT_EQ(outcomes(plan, history),
            (Words{"quick 1 undecided", "steady 2 slower", "erratic 3 undecided"}));
}

TEST(Ranking, OfThoseThatBeatEachOtherInACircleTheLeastBeatenLeads) {
  const plan::Plan plan = plan_of("repeat = 9\n[[command]]\nrun = ['b', 'c', 'a']");
  // In two rounds of three, a beats b by 10% and b beats c by 16%, but c beats a by just 3%.
  constexpr std::array<std::array<double, 3>, 3> times{{{11, 22, 25}, {15, 15, 29}, {10, 20, 30}}};
  const plan::History history =
      history_of(plan, [&](std::size_t series, int round) { return times[series][round % 3]; });
  EXPECT_EQ(ranking_rows(plan, history).at(0).at("method"), Cell("a"));
}

TEST(Ranking, ARaceOnGeneratedInstancesNeedsSeedsToo) {
  const auto verdict = [](const std::string& puzzles) {
    const plan::Plan plan =
        plan_of("repeat = 30\n[[sudoku]]\nrace = true\nstrategy = ['climb', 'anneal']\n" + puzzles);
    const plan::History history =
        history_of(plan, [](std::size_t series, int) { return 1 + series; });
    return ranking_rows(plan, history).at(0).at("verdict").text();
  };
  EXPECT_EQ(verdict(""), "best");
  EXPECT_EQ(verdict("givens = 35"), "undecided");
}

TEST(Ranking, WhereTheBaselineIsAbsentTheGateTakesTheFirstMethod) {
  const plan::Plan plan = plan_of(
      "repeat = 6\nthreads = [1, 2]\nfail-above = 5\nbaseline = 'a, threads=1'\n[[command]]\nrun = "
      "['a', 'b']");
  const plan::History history =
      history_of(plan, [](std::size_t series, int) { return series == 3 ? 5 : 1; });
  EXPECT_EQ(analysis::conclude(plan, history).regressions.size(), 1U);
}

TEST(Ranking, KeepsPlatformsApart) {
  const plan::Plan plan = plan_of("repeat = 2\n[[command]]\nrun = ['a', 'b']");
  plan::History history = history_of(plan, [](std::size_t, int) { return 1; });
  history.runs[2].platform = history.runs[3].platform = 2;
  const Summary summary = summarise(plan, history);
  EXPECT_EQ(rank(summary).size(), 2U);
}

TEST(Ranking, TakesAllTheTimeOverAllTheSuccessesOfItsSeeds) {
  const plan::Plan plan = plan_of("seed = '1..6'\n[[sudoku]]\nrestarts = 10\nmax-steps = [5, 50]");
  plan::History history = history_of(plan, [](std::size_t series, int) { return 1 + series % 2; });
  for (const std::size_t run : {0, 2, 4, 6}) history.runs[run].tally[1] = 0;
  const std::vector<Row> rows = ranking_rows(plan, history);
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows[0].at("job"), Cell(2));
  EXPECT_DOUBLE_EQ(rows[0].at("time_s").number().value(), 12.0 / 60);
  EXPECT_DOUBLE_EQ(rows[1].at("ratio").number().value(), (6.0 / 20) / (12.0 / 60));
}

TEST(Ranking, RoundsOfOneSeedNameNoWinnerButDoTellSchedulersApart) {
  const auto first_row = [](const std::string& axis) {
    const plan::Plan plan = plan_of("repeat = 30\nseed = '1..5'\n[[sudoku]]\n" + axis);
    return ranking_rows(plan,
                        history_of(plan, [](std::size_t series, int) { return 1 + series % 2; }))
        .at(0);
  };
  EXPECT_EQ(first_row("max-steps = [5, 50]").at("verdict"), Cell("undecided"));
  EXPECT_TRUE(has(first_row("max-steps = [5, 50]").at("reason").text(), "6 seeds"));
  EXPECT_EQ(first_row("scheduler = ['queue', 'steal']").at("verdict"), Cell("best"));
}

/// Of 1,000 studies with 12 seeds, those that call the last setting slower, and those that call any
/// so. The ratio of two settings scatters with a sigma of 0.5.
std::pair<int, int> count_verdicts(int settings, double last_takes, double sigma_of_seeds) {
  const plan::Plan plan =
      plan_of(fmt::format("seed = '1..12'\n[[sudoku]]\nmax-steps = '1..{}'", settings));
  Random random(settings);
  std::pair<int, int> counts;
  for (int study = 0; study < 1000; ++study) {
    double hardness = 1;
    const plan::History history = history_of(plan, [&](std::size_t series, int) {
      const auto setting = static_cast<int>(series % settings);
      if (setting == 0) hardness = std::exp(sigma_of_seeds * normal(random));
      return hardness * std::exp(0.5 * normal(random) / std::sqrt(2.0)) *
             (setting == settings - 1 ? last_takes : 1);
    });
    const Summary summary = summarise(plan, history);
    std::set<std::size_t> slower;
    const std::vector<Ranking> rankings = rank(summary);
    for (const Standing& standing : rankings.at(0).standings) {
      if (standing.verdict == Verdict::slower) slower.insert(standing.entrant.first().number);
    }
    counts.first += static_cast<int>(slower.count(settings));
    counts.second += slower.empty() ? 0 : 1;
  }
  return counts;
}

TEST(Ranking, EqualSettingsSeldomGetAVerdictAndATwofoldGapIsFound) {
  for (const int settings : {2, 4}) {
    const int false_verdicts = count_verdicts(settings, 1, 0).second;
    const int among_unequal_seeds = count_verdicts(settings, 1, 1).second;
    const int found = count_verdicts(settings, 2, 0).first;
    EXPECT_LE(false_verdicts, 50) << settings;
    EXPECT_LE(among_unequal_seeds, 50) << settings;
    EXPECT_GE(found, 900) << settings;
  }
}

Words regressions(const plan::Plan& plan, const plan::History& history) {
  const Summary summary = summarise(plan, history);
  return find_regressions(rank(summary));
}

const Job& job_of(const plan::Plan& plan, std::size_t series) { return *plan.series[series].job; }

void edit_runs(const plan::Plan& plan, plan::History& history,
               const std::function<void(const Job&, RunRecord&)>& edit) {
  for (auto& [run, record] : history.runs) edit(plan.job_of(run), record);
}

struct Mixture {
  const char* first;
  const char* second;
  int rounds;
};

/// How often, in 100 studies, the ranking and the gate call program b different from a.
std::pair<int, int> count_alarms(const Mixture& mixture, bool has_param, double b_takes,
                                 double sigma) {
  const plan::Plan plan = plan_of(
      fmt::format("seed = '1..12'\nrepeat = {0}\nfail-above = 0\n[[command]]\nname = ['a', 'b']\n"
                  "run = ['a {1} {3}', 'b {2} {3}']\n{4}",
                  mixture.rounds, mixture.first, mixture.second, has_param ? "{d}" : "",
                  has_param ? "param = ['d=1,5']" : ""));
  Random random(mixture.rounds);
  std::pair<int, int> alarms;
  for (int study = 0; study < 100; ++study) {
    const plan::History history = history_of(plan, [&](std::size_t series, int) {
      const Job& job = job_of(plan, series);
      return (job.user_params.at("d").text() == "5" ? 5 : 1) * (job.method == "b" ? b_takes : 1) *
             std::exp(sigma * normal(random));
    });
    const Summary summary = summarise(plan, history);
    const std::vector<Ranking> rankings = rank(summary);
    alarms.first += rankings.at(0).standings.at(1).verdict == Verdict::slower ? 1 : 0;
    alarms.second += find_regressions(rankings).empty() ? 0 : 1;
  }
  return alarms;
}

TEST(Verdicts, AreFairToEveryMixtureOfSeededAndUnseededPrograms) {
  for (const Mixture& mixture :
       {Mixture{"", "", 10}, Mixture{"", "{seed}", 1}, Mixture{"{seed}", "", 3},
        Mixture{"", "{seed}", 6}, Mixture{"{seed}", "{seed}", 1}}) {
    SCOPED_TRACE(fmt::format("{}/{} in {}", mixture.first, mixture.second, mixture.rounds));
    for (const bool has_param : {false, true}) {
      const auto [false_verdicts, false_failures] = count_alarms(mixture, has_param, 1, 0.5);
      EXPECT_LE(false_verdicts, 5);
      EXPECT_LE(false_failures, 5);
      const auto [verdicts, failures] = count_alarms(mixture, has_param, 2, 0.12);
      EXPECT_GE(verdicts, 90);
      EXPECT_GE(failures, 90);
    }
  }
}

TEST(Gate, PairsProgramsAtEqualParams) {
  for (const std::string baseline : {"", "baseline = 'old'\n"}) {
    const plan::Plan plan =
        plan_of(baseline +
                "repeat = 6\nfail-above = 20\n[[command]]\nname = ['old', 'new']\n"
                "run = ['a {mode}', 'b {mode}']\nparam = ['mode=naive,tuned']");
    const Words found = regressions(plan, history_of(plan, [](std::size_t series, int) {
                                      return std::array{10, 1, 10, 3}[series];
                                    }));
    ASSERT_EQ(found.size(), 1U);
    EXPECT_TRUE(has(found[0], "200.0% slower than command old mode tuned")) << found[0];
  }
}

TEST(Gate, IsRefusedIfItCouldNotJudge) {
  const auto refusal = [](const std::string& config) -> std::string {
    try {
      plan_of("fail-above = 5\n" + config);
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  };
  EXPECT_TRUE(has(refusal("repeat = 5\n[[command]]\nrun = ['a', 'b']"), "--repeat 6"));
  EXPECT_TRUE(has(refusal("repeat = 9\n[[command]]\nrun = ['a', 'b {seed}']"), "--seed 1..6"));
  EXPECT_TRUE(
      has(refusal("repeat = 9\nrun = 'a'\n[[command]]\nexpect = 'x'\n[[command]]\nexpect = 'y'"),
          "compares no time"));
  EXPECT_EQ(refusal("repeat = 6\n[[command]]\nrun = ['a {seed}', 'b {seed}']"), "");
  EXPECT_EQ(refusal("repeat = 'auto'\n[[command]]\nrun = ['a', 'b']"), "");
}

TEST(Verdicts, AreWithheldFromVariantsThatDisagreeUnlessTheyReadASeed) {
  const auto study = [](const std::string& programs) {
    const plan::Plan plan = plan_of("repeat = 6\nfail-above = 900\n[[command]]\nrun = " + programs);
    plan::History history = history_of(plan, [](std::size_t series, int) { return 2 - series; });
    edit_runs(plan, history, [](const Job& job, RunRecord& run) {
      run.answer = job.number == 1 ? "2160" : "1080";
    });
    return std::pair(ranking_rows(plan, history).at(0), regressions(plan, history));
  };
  const auto [row, failures] = study("['a', 'b']");
  EXPECT_EQ(row.at("verdict"), Cell("undecided"));
  EXPECT_TRUE(row.at("place").empty() && row.at("ratio").empty());
  EXPECT_TRUE(has(row.at("reason").text(), "2160") && has(row.at("reason").text(), "1080"));
  EXPECT_EQ(failures.size(), 1U);
  EXPECT_TRUE(study("['a {seed}', 'b {seed}']").second.empty());
}

TEST(Verdicts, AreWithheldIfTheStartUpWouldOverturnThem) {
  const plan::Plan plan = plan_of("repeat = 8\nfail-above = 5\n[[command]]\nrun = ['a', 'b']");
  const auto study = [&](double b_works_s, double a_starts_s, double b_starts_s) {
    plan::History history =
        history_of(plan, [&](std::size_t series, int) { return series == 0 ? 2 : b_works_s; });
    edit_runs(plan, history, [&](const Job& job, RunRecord& run) {
      run.startup_s = job.number == 1 ? a_starts_s : b_starts_s;
    });
    return std::pair(outcomes(plan, history).at(0), regressions(plan, history).size());
  };
  EXPECT_EQ(study(40, 80, 0), std::pair(std::string("a 1 undecided"), std::size_t{0}));
  EXPECT_EQ(study(40, 80, 80), std::pair(std::string("a 1 best"), std::size_t{1}));
  EXPECT_EQ(study(2, 0, 80), std::pair(std::string("a 1 undecided"), std::size_t{1}));
}

TEST(Ranking, AmongSeedsARunWithoutASuccessAddsOnlyItsTime) {
  const plan::Plan plan = plan_of(
      "seed = '1..20'\ntime-limit = 3\n[[command]]\nname = ['a', 'b', 'c', 'never']\n"
      "run = ['a {seed}', 'b {seed}', 'c {seed}', 'd {seed}']");
  plan::History history = history_of(plan, [](std::size_t, int) { return 1; });
  edit_runs(plan, history, [](const Job& job, RunRecord& run) {
    if (job.method == "never" || (job.method == "b" && job.place.replicate == 0)) {
      run.status = Status::unsolved;
    } else if (job.method == "c" && job.place.replicate == 7) {
      run.status = Status::timeout;
      run.wall_s = 3;
    }
  });
  EXPECT_EQ(outcomes(plan, history),
            (Words{"a 1 tied", "b 1 tied", "c 1 tied", "never  disqualified"}));
  const std::vector<Row> rows = ranking_rows(plan, history);
  EXPECT_DOUBLE_EQ(rows[1].at("time_s").number().value(), 20.0 / 19);
  EXPECT_DOUBLE_EQ(rows[2].at("time_s").number().value(), 22.0 / 19);
}

/// Programs a and b on the problems 0, 1 and so on, which need no files.
plan::Plan set_of(int problems, const std::string& top) {
  plan::Plan plan = plan_of(fmt::format(
      "{}\n[[command]]\nname = ['a', 'b']\nrun = ['a {{f}}', 'b {{f}}']\nparam = ['f=0..{}']", top,
      problems - 1));
  for (const auto& job : plan.jobs) {
    job->problem = std::exchange(job->user_params, {}).at("f").text();
    job->label_cells.cells.erase("f");
  }
  plan::settle_questions(plan.jobs);
  return plan;
}

TEST(Sets, AreOrderedByPar2WithoutTheDisputedProblems) {
  const plan::Plan plan = set_of(7, "time-limit = 10");
  plan::History history = history_of(plan, [&](std::size_t series, int) {
    return job_of(plan, series).method == "a" ? 0.001 : 5;
  });
  edit_runs(plan, history, [](const Job& job, RunRecord& run) {
    if (job.problem == "6") {
      run.answer = job.method;
    } else if (job.method == "a" && job.problem != "0") {
      run.status = Status::unsolved;
    } else if (job.method == "b" && job.problem == "5") {
      run.status = Status::failed;
    }
  });
  const std::vector<Row> rows = ranking_rows(plan, history);
  const auto score = [&](std::size_t index) {
    const Row& row = rows.at(index);
    return fmt::format("{}: {} {} of {}", row.at("question").text(), row.at("method").text(),
                       row.at("solved").text(), row.at("problems").text());
  };
  EXPECT_EQ(score(0), "problems: b 5 of 6");
  EXPECT_EQ(score(1), "problems: a 1 of 6");
  EXPECT_DOUBLE_EQ(rows[0].at("par2_s").number().value(), (5 * 5 + 20) / 6.0);
  EXPECT_DOUBLE_EQ(rows[1].at("par2_s").number().value(), (0.001 + 5 * 20) / 6.0);
  const Summary summary = summarise(plan, history);
  EXPECT_EQ(rank(summary).at(0).disputed, Words{"6"});
}

TEST(Sets, WithoutALimitGoByTheProblemsSolvedAndWarnOfDifferentStatuses) {
  const plan::Plan plan = set_of(6, "");
  plan::History history = history_of(
      plan, [&](std::size_t series, int) { return job_of(plan, series).method == "a" ? 1 : 100; });
  edit_runs(plan, history, [](const Job& job, RunRecord& run) {
    if (job.method == "a" && job.problem == "0") run.status = Status::unsolved;
    run.detail = {{"exit_status", job.method == "a" && job.problem == "3" ? 20 : 10}};
  });
  const Row first = ranking_rows(plan, history).at(0);
  EXPECT_EQ(first.at("method"), Cell("b"));
  EXPECT_EQ(first.at("verdict"), Cell("undecided"));
  EXPECT_TRUE(first.at("par2_s").empty());
  EXPECT_TRUE(has(answer_warnings(summarise(plan, history)).at(0).message, ": 3 (10 and 20);"));
}

TEST(Sets, SeldomPartEqualSolversAndFindOneThatIsTwiceAsSlow) {
  const plan::Plan plan = set_of(30, "time-limit = 100");
  Random random(1);
  const auto count_verdicts = [&](double b_takes) {
    int verdicts = 0;
    for (int study = 0; study < 200; ++study) {
      std::vector<double> hardness(30);
      for (double& each : hardness) each = std::pow(1000, testing::uniform(random));
      plan::History history = history_of(plan, [&](std::size_t series, int) {
        const Job& job = job_of(plan, series);
        return hardness[std::stoi(job.problem)] * (job.method == "b" ? b_takes : 1) *
               std::exp(0.3 * normal(random));
      });
      edit_runs(plan, history, [](const Job&, RunRecord& run) {
        if (run.wall_s > 100) run.status = Status::timeout;
      });
      const Summary summary = summarise(plan, history);
      verdicts += rank(summary).at(0).standings.at(0).verdict == Verdict::best ? 1 : 0;
    }
    return verdicts;
  };
  EXPECT_LE(count_verdicts(1), 10);
  EXPECT_GE(count_verdicts(2), 180);
}

/// Whether the interval of a time that follows its last with this correlation holds the truth when
/// `--repeat auto` stops, and whether drift is reported.
std::pair<bool, bool> repeat_automatically(const plan::Plan& plan, double correlation,
                                           Random& random) {
  plan::History history;
  double level = normal(random);
  for (int round = 1;; ++round) {
    level = correlation * level + std::sqrt(1 - correlation * correlation) * normal(random);
    history.runs[round - 1].wall_s = std::exp(0.02 * level);
    if (round < plan::AutoRepeat::fewest_rounds) continue;
    const Summary summary = summarise(plan, history);
    if (find_ending(summary, round)) return {!summary[0].time->excludes(1), drifts(summary[0])};
  }
}

TEST(AutoRepeat, HoldsTheTruthOrWarnsOfDrift) {
  const plan::Plan plan = plan_of("repeat = 'auto'\n[[command]]\nrun = 'a'");
  Random random(1);
  int honest = 0;
  int false_alarms = 0;
  for (int study = 0; study < 300; ++study) {
    const auto [covers, warns] = repeat_automatically(plan, 0.8, random);
    honest += covers || warns ? 1 : 0;
    false_alarms += repeat_automatically(plan, 0, random).second ? 1 : 0;
  }
  EXPECT_GE(honest, 270);
  EXPECT_LE(false_alarms, 15);
}

TEST(AutoRepeat, NamesTheLimitThatEndedIt) {
  const plan::Plan plan = plan_of("repeat = 'auto'\nbudget = 1e6\n[[command]]\nrun = 'a'");
  plan::History history = history_of(plan, [](std::size_t, int round) { return 1 + round % 2; });
  EXPECT_TRUE(
      has(find_ending(summarise(plan, history), 1000).value().sentence, "limit of 1000 rounds"));
  set_status(plan, history, 0, Status::failed);
  EXPECT_TRUE(
      has(find_ending(summarise(plan, history), 10).value().sentence, "nothing could be measured"));
}

}  // namespace

}  // namespace boardbench::analysis
