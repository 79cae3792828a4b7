// The complete solver, against plain backtracking and known counts.
#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "core/random.hpp"
#include "support.hpp"
#include "support/run_tasks.hpp"
#include "workloads/sudoku/search/verify.hpp"

namespace boardbench::sudoku {
namespace {

Search count_of(const std::vector<Grid>& puzzles, std::uint64_t limit) {
  Search search = search_of("exact", puzzles, 1);
  search.count_solutions = limit;
  return search;
}

/// Instances, of which every other has a given changed to a digit that clashes with no other. So
/// some have no solution, some one and some many.
std::vector<Grid> mixed_puzzles(Shape shape, int percent, int count) {
  std::vector<Grid> puzzles;
  Random random(1);
  for (int index = 0; index < count; ++index) {
    Grid& puzzle = puzzles.emplace_back(make_instance(shape, percent, 1, index, {}).value().givens);
    for (const Grid original = puzzle; index % 2 == 1 && puzzle == original;) {
      puzzle.cells[random.below(shape.cells())] =
          static_cast<Digit>(1 + random.below(shape.size()));
      if (collisions(puzzle) > 0) puzzle = original;
    }
  }
  return puzzles;
}

void expect_counts_of_backtracking(const std::vector<Grid>& puzzles, std::uint64_t limit) {
  for (const Restart& restart : record(count_of(puzzles, limit))) {
    const Grid& puzzle = puzzles[restart.number];
    const std::size_t solutions = Backtracker::solve(puzzle, limit).size();
    ASSERT_EQ(restart.solutions, solutions) << "puzzle " << restart.number;
    ASSERT_EQ(restart.outcome, solutions > 0 ? Outcome::solved : Outcome::unsolvable);
    ASSERT_TRUE(solutions > 0 ? is_solution(restart.grid, puzzle) : restart.grid == puzzle);
  }
}

TEST(Exact, CountsLikeBacktrackingInEveryShape) {
  for (const auto& [shape, percent] : {std::pair{Shape{2, 2}, 25},
                                       {{2, 3}, 30},
                                       {{3, 2}, 30},
                                       {{2, 4}, 40},
                                       {{3, 3}, 36},
                                       {{5, 2}, 48},
                                       {{3, 4}, 52},
                                       {{2, 8}, 62}}) {
    SCOPED_TRACE(::testing::Message() << shape.box_rows << 'x' << shape.box_columns);
    const std::vector<Grid> puzzles = mixed_puzzles(shape, percent, shape.size() == 9 ? 150 : 20);
    for (const std::uint64_t limit : {1, 2, 300}) expect_counts_of_backtracking(puzzles, limit);
  }
}

TEST(Exact, CountsEveryGridOfTheSmallSizes) {
  EXPECT_EQ(record(count_of({Grid({2, 2})}, 1000)).front().solutions, 288U);
  // There are 28,200,960 of size 6, in equal shares for the 6! first rows.
  Grid first_row({2, 3});
  for (Digit digit = 1; digit <= 6; ++digit) first_row.cells[digit - 1] = digit;
  EXPECT_EQ(record(count_of({first_row}, 1'000'000)).front().solutions, 28'200'960U / 720);
}

// PicoSAT counts the same. It takes thousands of conflicts, so attempts end and clauses are
// dropped.
TEST(Exact, CountsAHardInstanceWhateverTheSeed) {
  Search search = count_of({instance(25, 49, 7)}, 100'000);
  search.restarts = 2;
  const std::vector<Restart> restarts = record(search);
  EXPECT_NE(restarts[0].steps, restarts[1].steps);
  for (const Restart& restart : restarts) EXPECT_EQ(restart.solutions, 1735U);
}

// Peter Norvig's impossible puzzle, whose open cells draw the guesses away from the contradiction.
TEST(Exact, TurnsToLearningWhenALaneGetsNowhere) {
  const Grid trap = grid_from(
      ".....5.8....6.1.43..........1.5........1.6...3.......553.....61........4.........");
  Search search = count_of({trap}, 2);
  const Restart refuted = record(search).front();
  EXPECT_EQ(refuted.outcome, Outcome::unsolvable);
  EXPECT_GT(refuted.steps, 4096U);
  EXPECT_LT(refuted.steps, 4200U);
  search.max_steps = refuted.steps - 1;
  const Restart cut = record(search).front();
  EXPECT_EQ(cut.outcome, Outcome::unsolved);
  EXPECT_EQ(cut.steps, search.max_steps);
}

TEST(Exact, RefutesWhatPropagationCannotAndGivensThatClash) {
  const Grid full = instance(9, 100);
  Grid swapped = full;
  std::swap(swapped.cells[79], swapped.cells[80]);
  const std::vector<Grid> puzzles{subtly_unsolvable(),
                                  grid_from("1.......1"),
                                  grid_from("11"),
                                  grid_from("1........1"),
                                  swapped,
                                  full};
  for (const Restart& restart : record(count_of(puzzles, 2))) {
    const bool is_full = restart.number + 1 == puzzles.size();
    EXPECT_EQ(restart.outcome, is_full ? Outcome::solved : Outcome::unsolvable) << restart.number;
    EXPECT_EQ(restart.solutions, is_full ? 1U : 0U);
    EXPECT_EQ(restart.grid, puzzles[restart.number]);
  }
}

TEST(Exact, GivesTheSameOnEveryInstructionSetAndInAnyCompany) {
  std::vector<Grid> puzzles = mixed_puzzles({3, 3}, 30, 70);
  puzzles.emplace_back();
  const Search search = count_of(puzzles, 20);
  const std::vector<Restart> together = record(search);
  for (const Isa isa : isa_variants()) {
    EXPECT_TRUE(record(search, Curves::yes, isa) == together) << isa.name;
  }
  Runner runner(search, best_isa());
  for (const Restart& expected : together) {
    runner.run_in_order({expected.number, expected.number + 1}, false, {},
                        [&](const Restart& alone) { EXPECT_TRUE(alone == expected); });
  }
  std::uint64_t solutions = 0;
  for (const Restart& restart : together) solutions += restart.solutions;
  EXPECT_EQ(read_totals(testing::run_tasks(*split(search), best_isa())).solutions, solutions);
}

TEST(Exact, NeverCallsAnUnfinishedCountSolved) {
  for (const int size : {6, 9}) {
    Search search = count_of({instance(size, 30)}, 1'000'000);
    const Restart whole = record(search).front();
    search.max_steps = whole.steps;
    EXPECT_TRUE(record(search).front() == whole);
    search.max_steps = whole.steps - 1;
    const Restart cut = record(search).front();
    EXPECT_EQ(cut.outcome, Outcome::unsolved);
    EXPECT_EQ(cut.steps, search.max_steps);
    EXPECT_GT(cut.solutions, 0U);
    EXPECT_EQ(cut.grid, whole.grid);
  }
}

TEST(Exact, AnEndlessCountStops) {
  for (const int size : {9, 16}) {
    std::stop_source source;
    const std::jthread stopper([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
      source.request_stop();
    });
    const auto tasks = split(count_of({Grid(shape_of(size).value())}, UINT64_MAX));
    EXPECT_FALSE(tasks->make_worker(best_isa())->run(0, source.get_token()));
  }
}

}  // namespace
}  // namespace boardbench::sudoku
