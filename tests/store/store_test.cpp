#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>

#include "analysis/conclusions.hpp"
#include "core/csv.hpp"
#include "core/error.hpp"
#include "core/random.hpp"
#include "store/journal.hpp"
#include "store/tables.hpp"
#include "support/plans.hpp"

namespace boardbench::store {
namespace {

using testing::plan_of;
using testing::PlanFolder;

TEST(Csv, QuotesTextAndKeepsFormulasAsText) {
  std::string text;
  Csv(text).row(1, true, 0.25, std::optional<int>(), "plain", "a,\"b\"", "=1+1", "-x\n", -2);
  EXPECT_EQ(text, "1,1,0.25,,plain,\"a,\"\"b\"\"\",'=1+1,\"'-x\n\",-2\n");
}

TEST(Crc, MatchesTheStandardCheckValue) {
  EXPECT_EQ(crc("123456789"), 0xcbf43926U);
  EXPECT_EQ(crc("6789", crc("12345")), 0xcbf43926U);
}

TEST(Manual, GivesEveryColumnOfEveryTableWithItsMeaning) {
  const std::string manual = read_file(MANUAL "/results.md");
  std::vector<Table> tables = all_tables(cli::built_in_workloads());
  for (const Table* table : analysis::conclusion_tables()) tables.push_back(*table);
  for (const Table& table : tables) {
    EXPECT_NE(manual.find(table.file), std::string::npos) << table.file;
    for (const Column& column : table.columns) {
      const bool is_end = column.name.ends_with("_low") || column.name.ends_with("_high");
      const std::string line =
          is_end ? column.name : fmt::format("| {} | {} |\n", column.name, column.meaning);
      EXPECT_TRUE(manual.find(line) != std::string::npos) << table.file << " lacks " << line;
    }
  }
}

RunRecord run_of(double wall_s) {
  RunRecord run;
  run.wall_s = wall_s;
  return run;
}

/// The first `tasks` tasks, each of which counts 3.
plan::Checkpoint checkpoint_at(std::uint64_t tasks) {
  plan::Checkpoint checkpoint{1, 1'000'000'000, {}, 5, 5};
  checkpoint.sum.done.insert({0, tasks});
  checkpoint.sum.tally[0] = 3 * tasks;
  return checkpoint;
}

const std::vector<std::string> lines{journal_line({.runs = {{0, run_of(1.5)}}}),
                                     journal_line({.checkpoints = {{1, checkpoint_at(10)}}}),
                                     journal_line({.runs = {{1, run_of(2.5)}}}),
                                     journal_line({.checkpoints = {{2, checkpoint_at(20)}}})};
const std::string journal = lines[0] + lines[1] + lines[2] + lines[3];

/// What the journal holds without one of its lines.
std::string without(std::size_t lost) {
  std::string rest;
  for (std::size_t line = 0; line < lines.size(); ++line) rest += line == lost ? "" : lines[line];
  return compact_journal(replay(rest).history);
}

TEST(Journal, ARunEndsItsCheckpointAndARepeatedEntryChangesNothing) {
  for (const std::string& text : {journal, journal + journal, without(lines.size())}) {
    const plan::History history = replay(text).history;
    EXPECT_EQ(history.runs.size(), 2U);
    EXPECT_EQ(history.runs.at(1).wall_s, 2.5);
    EXPECT_EQ(history.checkpoints.size(), 1U);
    EXPECT_EQ(history.checkpoints.at(2).sum.tally[0], 60U);
  }
}

TEST(Journal, KeepsTheWholeLinesBeforeAnyTear) {
  for (std::size_t length = 0; length < journal.size(); ++length) {
    const auto whole = std::ranges::count(journal.substr(0, length + 1), '\n');
    EXPECT_EQ(replay(journal.substr(0, length)).history.runs.size(), (whole + 1U) / 2) << length;
  }
}

TEST(Journal, ADamagedLineIsNeverBelievedAndCostsNoOther) {
  for (std::size_t offset = 0; offset < journal.size(); ++offset) {
    if (journal[offset] == '\n') continue;
    std::string damaged = journal;
    damaged[offset] ^= 1;
    const Replay found = replay(damaged);
    EXPECT_TRUE(found.damaged);
    EXPECT_EQ(compact_journal(found.history),
              without(std::ranges::count(journal.substr(0, offset), '\n')));
  }
}

TEST(Store, TheJournalDoesNotGrowWithCheckpointsAndKeepsItsLock) {
  const plan::Plan plan = plan_of("repeat = 2\n[[queens]]");
  PlanFolder results(plan);
  Store store(plan, &results.folder);
  store.commit({.runs = {{0, run_of(1.5)}}});
  for (std::uint64_t tasks = 1; tasks <= 500; ++tasks) {
    store.add_checkpoint(1, checkpoint_at(tasks));
    ASSERT_LT(length_of(results.temp.path() / journal_file), 20'000U);
  }
  EXPECT_TRUE(is_in_use(results.temp.path()));
  EXPECT_THROW(Folder(results.temp.path(), true, plan.workloads), InputError);
  const plan::History history = replay(read_file(results.temp.path() / journal_file)).history;
  EXPECT_EQ(history.runs.at(0).wall_s, 1.5);
  EXPECT_EQ(history.checkpoints.at(1).sum.done.size(), 500U);
}

/// Writes ever later checkpoints, so long that every few of them compact the journal. It tells
/// `pipe` of each one that is safe.
[[noreturn]] void checkpoint_until_killed(const plan::Plan& plan, const std::filesystem::path& path,
                                          int pipe) {
  Folder folder(path, true, plan.workloads);
  Store store(plan, &folder);
  for (std::uint64_t tasks = store.history().checkpoints.at(1).sum.tally[0] / 3 + 1;; ++tasks) {
    plan::Checkpoint checkpoint = checkpoint_at(tasks);
    for (std::uint64_t far = 1; far <= 500; ++far)
      checkpoint.sum.done.insert({far << 20, (far << 20) + 1});
    store.add_checkpoint(1, checkpoint);
    if (write(pipe, &tasks, sizeof tasks) < 0) std::_Exit(1);
  }
}

TEST(Store, KillsDuringCompactionLoseAndDoubleNothing) {
  const plan::Plan plan = plan_of("repeat = 2\n[[queens]]");
  const testing::TempFolder temp;
  {
    Folder folder(temp.path(), false, plan.workloads);
    set_up(folder, plan, {}, manifest_text(plan, {}));
    Store(plan, &folder)
        .commit({.runs = {{0, run_of(1.5)}}, .checkpoints = {{1, checkpoint_at(1)}}});
  }
  Random random(1);
  for (int kills = 0; kills < 100; ++kills) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    const pid_t child = fork();
    if (child == 0) checkpoint_until_killed(plan, temp.path(), ends[1]);
    close(ends[1]);
    std::uint64_t safe = 0;
    ASSERT_GT(read(ends[0], &safe, sizeof safe), 0);
    std::this_thread::sleep_for(std::chrono::microseconds(random.below(8000)));
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    while (read(ends[0], &safe, sizeof safe) > 0) continue;
    close(ends[0]);

    const plan::History history = replay(read_file(temp.path() / journal_file)).history;
    ASSERT_EQ(history.runs.at(0).wall_s, 1.5);
    const PartialSum& sum = history.checkpoints.at(1).sum;
    ASSERT_GE(sum.tally[0], 3 * safe);
    ASSERT_EQ(sum.tally[0], 3 * sum.done.ranges().front().size());
  }
}

}  // namespace

}  // namespace boardbench::store
