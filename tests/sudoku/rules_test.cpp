// The score, the verifier, propagation, schedules and curves.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>

#include "core/random.hpp"
#include "support.hpp"
#include "support/known_answers.hpp"
#include "workloads/sudoku/search/curve.hpp"
#include "workloads/sudoku/search/propagation.hpp"
#include "workloads/sudoku/search/verify.hpp"

namespace boardbench::sudoku {
namespace {

/// A solution by formula: each row is the first one, shifted.
Grid pattern(Shape shape) {
  Grid grid(shape);
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const int row = cell / shape.size();
    const int shift = row % shape.box_rows * shape.box_columns + row / shape.box_rows;
    grid.cells[cell] = static_cast<Digit>((cell + shift) % shape.size() + 1);
  }
  return grid;
}

TEST(Score, MatchesTheOriginalProgram) {
  for (const auto& row : testing::known_answers("sudoku-scores.csv")) {
    const Grid grid = grid_from(row[0]);
    EXPECT_EQ(collisions(grid), std::stoi(row[1])) << row[0];
    EXPECT_EQ(is_solution(grid, Grid()), row[1] == "0") << row[0];
  }
}

TEST(Score, CountsOrderedPairsInRowsColumnsAndBoxes) {
  EXPECT_EQ(collisions(grid_from("1..1")), 2);
  EXPECT_EQ(collisions(grid_from("1.........1")), 2);
  EXPECT_EQ(collisions(grid_from("11")), 4);
  EXPECT_EQ(collisions(grid_from("1..1..1")), 6);
}

TEST(Score, OneRowNineTimesOverIsNoSolution) {
  std::string text;
  for (int row = 0; row < 9; ++row) text += "123456789";
  EXPECT_EQ(collisions(grid_from(text)), 9 * 9 * 8 + 27 * 3 * 2);
  EXPECT_FALSE(is_solution(grid_from(text), Grid()));
}

TEST(Verifier, AcceptsASolutionOfEverySizeAndNoChangeToOneCell) {
  Random random(1);
  for (int size = min_size; size <= max_size; ++size) {
    const auto shape = shape_of(size);
    if (!shape) continue;
    const Grid solution = pattern(*shape);
    EXPECT_TRUE(is_solution(solution, solution)) << size;
    for (const int wrong : {0, 1, size + 1, 33, 129, 255}) {
      Grid grid = solution;
      grid.cells[random.below(shape->cells())] = static_cast<Digit>(wrong);
      EXPECT_EQ(is_solution(grid, Grid(*shape)), grid == solution) << size << " " << wrong;
    }
  }
}

TEST(Verifier, ChecksRowsColumnsAndBoxesEach) {
  for (const Shape shape : {Shape{3, 3}, Shape{3, 4}}) {
    const int size = shape.size();
    Grid bad_rows = pattern(shape);
    std::swap(bad_rows.cells[0], bad_rows.cells[size]);
    Grid bad_columns = pattern(shape);
    std::swap(bad_columns.cells[0], bad_columns.cells[1]);
    Grid bad_boxes = pattern(shape);
    std::swap_ranges(&bad_boxes.cells[0], &bad_boxes.cells[size], &bad_boxes.cells[3 * size]);
    for (const Grid& grid : {bad_rows, bad_columns, bad_boxes})
      EXPECT_FALSE(is_solution(grid, Grid(shape)));
  }
}

TEST(Verifier, RefusesAMovedGiven) {
  EXPECT_TRUE(is_solution(pattern({3, 3}), grid_from("1.3")));
  EXPECT_FALSE(is_solution(pattern({3, 3}), grid_from("1.4")));
}

TEST(Propagation, FindsNakedAndHiddenSinglesAndLockedCandidates) {
  Propagator propagator({3, 3});
  ASSERT_TRUE(propagator.propagate(grid_from("12345678"), {}));
  EXPECT_TRUE(propagator.candidates()[8] == DigitSet::of(9));
  ASSERT_TRUE(propagator.propagate(grid_from(".23.........1...........1"), {}));
  EXPECT_TRUE(propagator.candidates()[0] == DigitSet::of(1));
  // The first box has room for a 7 only in its top row.
  ASSERT_TRUE(propagator.propagate(grid_from(".........123......456"), {}));
  EXPECT_TRUE(propagator.candidates()[2].contains(7));
  EXPECT_FALSE(propagator.candidates()[8].contains(7));
}

TEST(Propagation, KeepsEverySolution) {
  for (const int size : {4, 6, 8, 9, 12}) {
    for (int index = 0; index < 20; ++index) {
      const Grid givens = instance(size, 25 + 2 * index, index);
      Propagator propagator(givens.shape);
      ASSERT_TRUE(propagator.propagate(givens, {}));
      for (const Grid& solution : Backtracker::solve(givens, 30)) {
        EXPECT_TRUE(
            std::ranges::equal(propagator.candidates(), solution.cells, &DigitSet::contains));
      }
    }
  }
}

TEST(Propagation, RefutesOnlyPuzzlesWithoutASolution) {
  Random random(2);
  Propagator propagator({2, 3});
  int refuted = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    Grid givens(Shape{2, 3});
    for (int given = 0; given < 9; ++given)
      givens.cells[random.below(36)] = static_cast<Digit>(1 + random.below(6));
    const bool consistent = propagator.propagate(givens, {});
    if (collisions(givens) > 0) {
      EXPECT_FALSE(consistent);
    } else if (!consistent) {
      EXPECT_TRUE(Backtracker::solve(givens, 1).empty());
      ++refuted;
    }
  }
  EXPECT_GT(refuted, 10);
}

TEST(Schedule, FollowsItsPolicy) {
  AttemptSchedule luby(Policy::luby, 10);
  for (const unsigned term : {1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1})
    EXPECT_EQ(luby.next(), 10 * term);
  AttemptSchedule fixed(Policy::fixed, 10);
  for (int attempt = 0; attempt < 4; ++attempt) EXPECT_EQ(fixed.next(), 10U);
  EXPECT_EQ(AttemptSchedule(Policy::none, 10).next(), UINT64_MAX);
}

TEST(Schedule, DoesNotWrap) {
  constexpr std::uint64_t unit = std::uint64_t{1} << 63;
  AttemptSchedule luby(Policy::luby, unit);
  for (int attempt = 0; attempt < 8; ++attempt) EXPECT_GE(luby.next(), unit);
}

TEST(Curve, KeepsEveryChangeAndTheLastStep) {
  CurveBuilder builder(8);
  for (const CurvePoint point : {CurvePoint{1, 8}, {2, 6}, {3, 6}, {4, 8}, {5, 8}})
    builder.observe(point);
  const std::vector<CurvePoint> expected{{0, 8}, {2, 6}, {4, 8}, {5, 8}};
  EXPECT_EQ(std::move(builder).finish({5, 8}), expected);
}

TEST(Curve, KeepsItsBestScoreWhenThinned) {
  constexpr CurvePoint best{54'321, 2};
  CurveBuilder builder(10);
  for (std::uint64_t step = 1; step <= 100'000; ++step) {
    builder.observe(step == best.step ? best : CurvePoint{step, 4 + static_cast<int>(step % 7)});
  }
  const auto curve = std::move(builder).finish({100'000, 9});
  EXPECT_LE(curve.size(), max_curve_points);
  EXPECT_EQ(std::ranges::count(curve, best), 1);
}

TEST(Curve, IsThinnedEvenlyOnALogarithmicAxis) {
  for (const std::uint64_t last : {999, 1000, 1001, 1999, 123'457}) {
    const auto at = [](std::uint64_t step) { return CurvePoint{step, static_cast<int>(step)}; };
    CurveBuilder builder(0);
    for (std::uint64_t step = 1; step <= last; ++step) builder.observe(at(step));
    const auto curve = std::move(builder).finish(at(last));
    EXPECT_LE(curve.size(), max_curve_points);
    EXPECT_GE(curve.size(), max_curve_points / 2);
    EXPECT_EQ(curve.back(), at(last));
    EXPECT_EQ(curve.front(), at(0));
    for (std::size_t point = 1; point < curve.size(); ++point) {
      const std::uint64_t step = curve[point].step;
      ASSERT_EQ(curve[point], at(step));
      ASSERT_LE(step - curve[point - 1].step, 1 + step / 50);
    }
  }
}

}  // namespace
}  // namespace boardbench::sudoku
