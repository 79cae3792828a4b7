#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "workloads/puzzles/generator/generator.hpp"
#include "workloads/puzzles/plain_solver.hpp"
#include "workloads/sudoku/search/grader.hpp"
#include "workloads/sudoku/search/units.hpp"
#include "workloads/sudoku/search/verify.hpp"

namespace boardbench::puzzles {
namespace {

using sudoku::Difficulty;
using sudoku::Grader;
using sudoku::Grid;
using sudoku::Shape;

std::vector<Minimal> generated(Shape shape, std::size_t count) {
  std::vector<std::uint64_t> seeds(count);
  std::iota(seeds.begin(), seeds.end(), 1);
  Generator generator(shape, Symmetry::none, best_isa());
  const auto puzzles = generator.generate(seeds, {}).value();
  return {puzzles.begin(), puzzles.end()};
}

/// The techniques as their definitions state them, on pencil marks.
class Player {
 public:
  explicit Player(const Grid& puzzle) : size_(puzzle.shape.size()), units_(3 * size_) {
    for (int cell = 0; cell < puzzle.shape.cells(); ++cell) {
      marks_.push_back(puzzle.cells[cell] == 0 ? (2U << size_) - 2 : 1U << puzzle.cells[cell]);
      for (const int unit : units_of(puzzle.shape, cell)) units_[unit].push_back(cell);
    }
  }

  Difficulty grade() {
    if (solves(1)) return Difficulty::easy;
    return solves(2) ? Difficulty::medium : Difficulty::hard;
  }

 private:
  using Cells = std::vector<int>;

  bool solves(int largest_set) {
    for (std::vector<unsigned> before; before != marks_;) {
      before = marks_;
      for (const Cells& unit : units_) {
        for (int digit = 1; digit <= size_; ++digit) {
          use_set(unit, 1U << digit);
          if (largest_set == 1) continue;
          for (int other = 1; other < digit; ++other) use_set(unit, 1U << digit | 1U << other);
          use_lock(unit, 1U << digit);
        }
      }
    }
    return std::ranges::all_of(marks_, std::has_single_bit<unsigned>);
  }

  /// As many cells as digits hold nothing else (naked), or are their only places (hidden).
  void use_set(const Cells& unit, unsigned digits) {
    const auto is_naked = [&](int cell) { return marks_[cell] == digits; };
    const auto is_place = [&](int cell) { return (marks_[cell] & digits) != 0; };
    const bool naked = std::ranges::count_if(unit, is_naked) == std::popcount(digits);
    const bool hidden = std::ranges::count_if(unit, is_place) == std::popcount(digits);
    for (const int cell : unit) {
      if (naked && !is_naked(cell)) marks_[cell] &= ~digits;
      if (hidden && is_place(cell)) marks_[cell] &= digits;
    }
  }

  /// All the places that a digit has in one unit are in another as well.
  void use_lock(const Cells& unit, unsigned digit) {
    Cells places = unit;
    std::erase_if(places, [&](int cell) { return (marks_[cell] & digit) == 0; });
    for (const Cells& other : units_) {
      if (places.size() == 1 || !std::ranges::includes(other, places)) continue;
      for (const int cell : other) {
        if (!std::ranges::binary_search(places, cell)) marks_[cell] &= ~digit;
      }
    }
  }

  int size_;
  std::vector<Cells> units_;
  std::vector<unsigned> marks_;
};

TEST(Grader, AgreesWithTheDefinitions) {
  std::set<Difficulty> grades;
  for (const auto& [shape, count] :
       {std::pair{Shape{2, 2}, 20}, {{3, 2}, 100}, {{2, 4}, 40}, {{3, 3}, 120}, {{3, 4}, 3}}) {
    Grader grader(shape);
    for (const Minimal& puzzle : generated(shape, count)) {
      const Difficulty grade = Player(puzzle.givens).grade();
      grades.insert(grade);
      EXPECT_EQ(grader.grade(puzzle.givens), grade);
      for (const Difficulty other : {Difficulty::easy, Difficulty::medium, Difficulty::hard}) {
        EXPECT_EQ(grader.has_grade(puzzle.givens, other), other == grade);
      }
      EXPECT_EQ(grader.grade(puzzle.solution), Difficulty::easy);
    }
  }
  EXPECT_EQ(grades.size(), 3U);
}

/// Up to the names of the digits, there are twelve grids, and each has 2^16 sets of givens.
TEST(Grader, FindsEveryProperPuzzleOfSizeFourEasy) {
  Grid puzzle({2, 2});
  const std::vector<Grid> grids = PlainSolver(puzzle.shape).solve(puzzle, 1000).value();
  Grader grader(puzzle.shape);
  for (const Grid& grid : grids) {
    if (!std::is_sorted(grid.cells.begin(), grid.cells.begin() + 4)) continue;
    std::set<unsigned> differences;
    for (const Grid& other : grids) {
      unsigned cells = 0;
      for (int cell = 0; cell < 16; ++cell)
        cells |= unsigned{grid.cells[cell] != other.cells[cell]} << cell;
      if (cells != 0) differences.insert(cells);
    }
    const auto is_proper = [&](unsigned givens) {
      return std::ranges::all_of(differences,
                                 [&](unsigned cells) { return (cells & givens) != 0; });
    };
    std::vector<bool> proper(1U << 16);
    for (unsigned givens = 1; givens < proper.size(); ++givens) {
      // A puzzle that has all the givens of an easy one is easy too.
      const bool has_proper_part = proper[givens & (givens - 1)];
      proper[givens] = has_proper_part || is_proper(givens);
      if (has_proper_part || !proper[givens]) continue;
      for (int cell = 0; cell < 16; ++cell)
        puzzle.cells[cell] = (givens >> cell & 1) != 0 ? grid.cells[cell] : sudoku::blank;
      ASSERT_EQ(grader.grade(puzzle), Difficulty::easy);
    }
  }
}

TEST(PlainSolver, FindsEachOfThe288GridsOfSizeFour) {
  const Grid empty({2, 2});
  std::set<std::string> grids;
  const std::vector<Grid> solutions = PlainSolver(empty.shape).solve(empty, 1000).value();
  for (const Grid& grid : solutions) {
    EXPECT_TRUE(is_solution(grid, empty));
    grids.emplace(grid.cells.begin(), grid.cells.end());
  }
  EXPECT_EQ(solutions.size(), 288U);
  EXPECT_EQ(grids.size(), 288U);
}

TEST(PlainSolver, TellsOneSolutionFromSeveralAndFromNone) {
  for (const Shape shape : {Shape{3, 2}, {3, 3}, {2, 5}}) {
    PlainSolver solver(shape);
    for (auto [givens, solution] : generated(shape, 10)) {
      EXPECT_TRUE(solver.solve(givens, 2) == std::vector{solution});
      Grid spoilt = givens;
      const auto open = std::ranges::find(givens.cells, sudoku::blank) - givens.cells.begin();
      spoilt.cells[open] = static_cast<sudoku::Digit>(solution.cells[open] % shape.size() + 1);
      EXPECT_EQ(solver.solve(spoilt, 2)->size(), 0U);
      *std::ranges::max_element(givens.cells) = sudoku::blank;
      EXPECT_EQ(solver.solve(givens, 2)->size(), 2U);
    }
  }
}

TEST(PlainSolver, Stops) {
  std::stop_source source;
  source.request_stop();
  EXPECT_FALSE(PlainSolver({4, 4}).solve(Grid({4, 4}), SIZE_MAX, source.get_token()));
}

}  // namespace
}  // namespace boardbench::puzzles
