#include <gtest/gtest.h>

#include "analysis/conclusions.hpp"
#include "analysis/gate.hpp"
#include "analysis/ranking.hpp"
#include "analysis/rounds.hpp"
#include "analysis/tables.hpp"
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
      "threads = [1, 2]\nfail-above = 5\nbaseline = 'a, threads=1'\n[[command]]\nrun = ['a', 'b']");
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
