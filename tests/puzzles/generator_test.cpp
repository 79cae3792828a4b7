#include "workloads/puzzles/generator/generator.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <thread>

#include "core/random.hpp"
#include "sudoku/support.hpp"
#include "workloads/sudoku/search/verify.hpp"

namespace boardbench::puzzles {
namespace {

using sudoku::Backtracker;
using sudoku::Grid;
using sudoku::Shape;

constexpr Shape classic{3, 3};

std::vector<std::uint64_t> first_seeds(std::size_t count) {
  std::vector<std::uint64_t> seeds(count);
  std::iota(seeds.begin(), seeds.end(), 0);
  return seeds;
}

std::vector<Minimal> generate(Generator& generator, std::span<const std::uint64_t> seeds) {
  const std::span<const Minimal> puzzles = generator.generate(seeds, {}).value();
  return {puzzles.begin(), puzzles.end()};
}

std::vector<Minimal> generate(Shape shape, Symmetry symmetry, std::size_t count,
                              Isa isa = best_isa()) {
  Generator generator(shape, symmetry, isa);
  return generate(generator, first_seeds(count));
}

void expect_minimal(const Minimal& puzzle, Symmetry symmetry) {
  ASSERT_TRUE(is_solution(puzzle.solution, puzzle.givens));
  ASSERT_EQ(Backtracker::solve(puzzle.givens, 2).size(), 1U);
  for (const Orbit& orbit : orbits_of(symmetry, puzzle.givens.shape.size())) {
    Grid without = puzzle.givens;
    std::size_t given = 0;
    for (const int cell : orbit) given += std::exchange(without.cells[cell], sudoku::blank) != 0;
    if (given == 0) continue;
    ASSERT_EQ(given, orbit.size());
    ASSERT_EQ(Backtracker::solve(without, 2).size(), 2U);
  }
}

TEST(Orbits, FollowTheirSymmetry) {
  const auto second_of = [](Symmetry symmetry) { return orbits_of(symmetry, 9)[1]; };
  EXPECT_EQ(second_of(Symmetry::none), (Orbit{1}));
  EXPECT_EQ(second_of(Symmetry::half_turn), (Orbit{1, 79}));
  EXPECT_EQ(second_of(Symmetry::quarter_turn), (Orbit{1, 17, 79, 63}));
  EXPECT_EQ(second_of(Symmetry::mirror), (Orbit{1, 7}));
  EXPECT_EQ(second_of(Symmetry::diagonal), (Orbit{1, 9}));
  EXPECT_EQ(orbits_of(Symmetry::quarter_turn, 9).size(), 21U);
  EXPECT_EQ(orbits_of(Symmetry::diagonal, 6).size(), 21U);
}

TEST(Generator, MakesMinimalPuzzlesOfEveryShapeAndSymmetry) {
  for (const Shape shape : {Shape{2, 2}, {2, 3}, {3, 2}, {4, 2}, classic}) {
    for (std::size_t index = 0; index < symmetry_names.size(); ++index) {
      SCOPED_TRACE(::testing::Message() << shape.size() << ' ' << symmetry_names[index]);
      const auto symmetry = static_cast<Symmetry>(index);
      for (const Minimal& puzzle : generate(shape, symmetry, shape.size() == 8 ? 2 : 6)) {
        expect_minimal(puzzle, symmetry);
      }
    }
  }
}

TEST(Generator, MakesPuzzlesOfTheLargestSize) {
  const Minimal puzzle = generate({4, 4}, Symmetry::quarter_turn, 1).front();
  sudoku::Search search = sudoku::search_of("exact", {puzzle.givens}, 1);
  search.count_solutions = 2;
  const sudoku::Restart solved = sudoku::record(search).front();
  EXPECT_EQ(solved.solutions, 1U);
  EXPECT_EQ(solved.grid, puzzle.solution);
  EXPECT_GT(std::ranges::count(puzzle.givens.cells, sudoku::blank), 256 / 2);
}

TEST(Generator, GivesASeedOnePuzzleOnEveryInstructionSetAndInAnyCompany) {
  for (const Shape shape : {Shape{2, 3}, classic}) {
    const std::vector<Minimal> together = generate(shape, Symmetry::none, 70);
    for (const Isa isa : isa_variants()) {
      EXPECT_TRUE(std::ranges::equal(generate(shape, Symmetry::none, 35, isa),
                                     std::span(together).first(35)));
    }
    Generator generator(shape, Symmetry::none, best_isa());
    for (const std::uint64_t seed : {69, 3, 40}) {
      EXPECT_TRUE(generate(generator, std::span(&seed, 1)).front() == together[seed]);
    }
    std::set<std::string> different;
    for (const Minimal& puzzle : together) different.insert(sudoku::key_of(puzzle.solution));
    EXPECT_EQ(different.size(), together.size());
  }
}

TEST(Generator, GivesNothingOnceStoppedAndLeavesNoTrace) {
  for (const Shape shape : {Shape{2, 3}, classic}) {
    Generator generator(shape, Symmetry::mirror, best_isa());
    const std::vector<std::uint64_t> seeds = first_seeds(20'000);
    std::stop_source source;
    const std::jthread stopper([&] {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      source.request_stop();
    });
    while (generator.generate(seeds, source.get_token())) continue;
    EXPECT_TRUE(generate(generator, first_seeds(5)) == generate(shape, Symmetry::mirror, 5));
  }
}

// If this fails, stored results no longer match: raise the revision as well as the number here.
TEST(Generator, RevisionPinsThePuzzles) {
  std::uint64_t hash = 0;
  for (const Shape shape : {Shape{2, 3}, classic, {2, 5}}) {
    for (const Symmetry symmetry : {Symmetry::none, Symmetry::half_turn}) {
      for (const Minimal& puzzle : generate(shape, symmetry, shape == classic ? 500 : 2)) {
        for (const sudoku::Digit digit : puzzle.givens.cells) hash = mix(hash, digit);
      }
    }
  }
  EXPECT_EQ(generator_revision, 1);
  EXPECT_EQ(hash, 0xe6249007de12cd59);
}

}  // namespace
}  // namespace boardbench::puzzles
