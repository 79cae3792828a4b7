// The generator of minimal puzzles, and `exact` on what it makes.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <memory>
#include <numeric>
#include <string>
#include <vector>

#include "check.hpp"
#include "workloads/puzzles/generator/generator.hpp"
#include "workloads/sudoku/search/search.hpp"
#include "workloads/sudoku/search/verify.hpp"

namespace boardbench::puzzles {
namespace {

using sudoku::Shape;

constexpr Shape classic{3, 3};

/// The puzzles of the next seeds.
std::span<const Minimal> generate(Generator& generator, std::uint64_t& seed, std::size_t count) {
  std::vector<std::uint64_t> seeds(count);
  std::iota(seeds.begin(), seeds.end(), seed);
  seed += count;
  return generator.generate(seeds, {}).value();
}

void make_puzzles(benchmark::State& state, Shape shape, Symmetry symmetry, Isa isa) {
  Generator generator(shape, symmetry, isa);
  std::uint64_t seed = 0;
  bool right = true;
  while (state.KeepRunning()) {
    for (const Minimal& puzzle : generate(generator, seed, seeds_for_full_speed(shape))) {
      right &= is_solution(puzzle.solution, puzzle.givens);
    }
  }
  state.counters["puzzles"] = {static_cast<double>(seed), benchmark::Counter::kIsRate};
  bench::check_answer(state, right);
}

sudoku::Search proofs_of_uniqueness(Shape shape) {
  Generator generator(shape, Symmetry::none, best_isa());
  auto puzzles = std::make_shared<std::vector<sudoku::Puzzle>>();
  std::uint64_t seed = 0;
  for (const Minimal& puzzle : generate(generator, seed, 16 * seeds_for_full_speed(shape))) {
    puzzles->push_back({puzzle.givens});
  }
  sudoku::Search search;
  search.shape = shape;
  search.strategy = sudoku::find_strategy("exact");
  search.restarts = 1;
  search.max_steps = default_max_steps(*search.strategy, shape, true);
  search.count_solutions = 2;
  search.puzzles = puzzles;
  return search;
}

void prove_unique(benchmark::State& state, Shape shape, Isa isa) {
  const auto tasks = split(proofs_of_uniqueness(shape));
  const auto worker = tasks->make_worker(isa);
  Tally sum;
  std::uint64_t task = 0;
  while (state.KeepRunning()) sum += worker->run(task++ % tasks->size(), {}).value_or(Tally());
  const sudoku::Totals totals = sudoku::read_totals(sum);
  state.counters["puzzles"] = {static_cast<double>(totals.restarts), benchmark::Counter::kIsRate};
  bench::check_answer(state, totals.solved == totals.restarts &&
                                 totals.solutions == totals.restarts && totals.invalid == 0);
}

void add(const std::string& name, auto function, auto... arguments) {
  benchmark::RegisterBenchmark(name.c_str(), function, arguments...)->Unit(benchmark::kMillisecond);
}

[[maybe_unused]] const bool registered = [] {
  for (const Isa isa : available_isas()) {
    add(fmt::format("generate/9/{}", isa.name), make_puzzles, classic, Symmetry::none, isa);
    add(fmt::format("prove/9/{}", isa.name), prove_unique, classic, isa);
  }
  add("generate/9/half-turn", make_puzzles, classic, Symmetry::half_turn, best_isa());
  for (const Shape shape : {Shape{2, 2}, {2, 3}, {3, 4}, {4, 4}}) {
    add(fmt::format("generate/{}", shape.size()), make_puzzles, shape, Symmetry::none, best_isa());
  }
  add("prove/16", prove_unique, Shape{4, 4}, best_isa());
  return true;
}();

}  // namespace
}  // namespace boardbench::puzzles
