// Every Sudoku strategy on every instruction set, and the parts that they share.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <memory>
#include <string>
#include <vector>

#include "check.hpp"
#include "workloads/sudoku/search/instances.hpp"
#include "workloads/sudoku/search/propagation.hpp"
#include "workloads/sudoku/search/search.hpp"
#include "workloads/sudoku/search/verify.hpp"
#include "workloads/sudoku/text/format.hpp"
#include "workloads/sudoku/text/reader.hpp"

namespace boardbench::sudoku {
namespace {

constexpr std::uint64_t seed = 1;
constexpr Shape classic{3, 3};

Puzzle instance(Shape shape, int percent, std::uint64_t index) {
  return make_instance(shape, percent, seed, index, {}).value_or(Puzzle());
}

Search search_of(const Strategy& strategy, Shape shape, std::uint64_t restarts) {
  Search search;
  search.shape = shape;
  search.strategy = &strategy;
  search.seed = seed;
  search.restarts = restarts;
  search.max_steps = default_max_steps(strategy, shape, false);
  return search;
}

/// An iteration is a task, with its verification and checksum. Every restart must solve.
void run_tasks(benchmark::State& state, const Search& search, Isa isa) {
  const auto tasks = split(search);
  const auto worker = tasks->make_worker(isa);
  Tally sum;
  std::uint64_t task = 0;
  while (state.KeepRunning()) sum += worker->run(task++ % tasks->size(), {}).value_or(Tally());
  const Totals totals = read_totals(sum);
  state.counters["grids"] = {static_cast<double>(totals.solved), benchmark::Counter::kIsRate};
  state.counters["steps"] = {static_cast<double>(totals.steps), benchmark::Counter::kIsRate};
  bench::check_answer(state,
                      totals.solved > 0 && totals.solved == totals.restarts && totals.invalid == 0);
}

void fill_empty_grids(benchmark::State& state, const Strategy* strategy, Shape shape, Isa isa) {
  run_tasks(state, search_of(*strategy, shape, 10'000'000), isa);
}

void solve_puzzles(benchmark::State& state, const Strategy* strategy, Shape shape, int percent) {
  constexpr int count = 20;
  auto puzzles = std::make_shared<std::vector<Puzzle>>();
  for (int index = 0; index < count; ++index) puzzles->push_back(instance(shape, percent, index));
  Search search = search_of(*strategy, shape, 1);
  search.puzzles = puzzles;
  search.max_steps = default_max_steps(*strategy, shape, true);
  run_tasks(state, search, best_isa());
}

void verify(benchmark::State& state) {
  const Grid solution = instance(classic, 100, 0).givens;
  bool right = true;
  while (state.KeepRunning()) right &= is_solution(solution, solution);
  bench::check_answer(state, right);
}
BENCHMARK(verify)->Name("verify/9");

void propagate(benchmark::State& state) {
  const Grid givens = instance({5, 5}, 45, 0).givens;
  Propagator propagator(givens.shape);
  bool right = true;
  while (state.KeepRunning()) right &= propagator.propagate(givens, {});
  bench::check_answer(state, right);
}
BENCHMARK(propagate)->Name("propagate/25/45%");

/// `entry` writes a puzzle, given its solution too.
void read_list(benchmark::State& state, std::string (*entry)(const Grid&, const Grid&)) {
  constexpr int kinds = 100;
  constexpr int copies = 100;
  std::string some;
  for (int index = 0; index < kinds; ++index) {
    some += entry(instance(classic, 30, index).givens, instance(classic, 100, index).givens) + '\n';
  }
  std::string text;
  for (int copy = 0; copy < copies; ++copy) text += some;
  std::int64_t read = 0;
  while (state.KeepRunning()) read += std::ssize(read_puzzles(text, "list", {}).puzzles);
  state.SetItemsProcessed(read);
  bench::check_answer(state, read == state.iterations() * kinds * copies);
}

std::string bare(const Grid& puzzle, const Grid& /*solution*/) { return dotted(puzzle); }
std::string drawn(const Grid& puzzle, const Grid& /*solution*/) { return draw(puzzle); }
std::string solved(const Grid& puzzle, const Grid& solution) {
  return one_line(puzzle) + ',' + one_line(solution);
}
BENCHMARK_CAPTURE(read_list, bare, bare)->Name("read/bare");
BENCHMARK_CAPTURE(read_list, drawn, drawn)->Name("read/drawn");
BENCHMARK_CAPTURE(read_list, solved, solved)->Name("read/with solutions");

void add(const std::string& name, auto function, auto... arguments) {
  benchmark::RegisterBenchmark(name.c_str(), function, arguments...)->Unit(benchmark::kMillisecond);
}

void add_empty_grids(const Strategy& strategy, Shape shape) {
  if (strategy.only_size != 0 && strategy.only_size != shape.size()) return;
  const bool in_lanes = strategy.vectorised && shape == classic;
  for (const Isa isa : available_isas()) {
    if (!in_lanes && isa != scalar_isa()) continue;
    add(fmt::format("{}/{}/{}", strategy.name, shape.size(), isa.name), fill_empty_grids, &strategy,
        shape, isa);
  }
}

void add_puzzles(const Strategy& strategy, Shape shape, int percent) {
  add(fmt::format("{}/{}/{}%", strategy.name, shape.size(), percent), solve_puzzles, &strategy,
      shape, percent);
}

[[maybe_unused]] const bool registered = [] {
  for (const Strategy& strategy : strategies()) {
    for (const Shape shape : {classic, {4, 4}, {5, 5}}) add_empty_grids(strategy, shape);
  }
  const Strategy& tabu = *find_strategy("tabu");
  add_empty_grids(tabu, {9, 9});
  add_puzzles(*find_strategy("anneal"), classic, 35);
  add_puzzles(tabu, classic, 35);
  add_puzzles(tabu, {5, 5}, 45);
  add_puzzles(tabu, {7, 7}, 40);
  add_puzzles(*find_strategy("exact"), {5, 5}, 45);
  return true;
}();

}  // namespace
}  // namespace boardbench::sudoku
