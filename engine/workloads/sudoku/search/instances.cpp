#include "workloads/sudoku/search/instances.hpp"

#include <limits>
#include <numeric>
#include <vector>

#include "core/random.hpp"
#include "workloads/sudoku/search/runner.hpp"

namespace boardbench::sudoku {
namespace {

std::optional<Grid> generate_grid(Shape shape, std::uint64_t seed, const std::stop_token& stop) {
  Search search;
  search.shape = shape;
  search.strategy = find_strategy("tabu");
  search.seed = seed;
  search.restarts = 1;
  search.max_steps = std::numeric_limits<std::uint64_t>::max();
  search.policy = Policy::luby;
  search.policy_steps = default_policy_steps(*search.strategy, shape);
  std::optional<Grid> grid;
  Runner(search, scalar_isa()).run_in_order({0, 1}, false, stop, [&](const Restart& restart) {
    grid = restart.grid;
  });
  return grid;
}

}  // namespace

std::optional<Puzzle> make_instance(Shape shape, int percent, std::uint64_t seed,
                                    std::uint64_t index, const std::stop_token& stop) {
  Random random(mix(mix(seed, index), ~std::uint64_t{0}));
  const std::optional<Grid> solution = generate_grid(shape, random.next(), stop);
  if (!solution) return std::nullopt;

  std::vector<int> cells(shape.cells());
  std::iota(cells.begin(), cells.end(), 0);
  random.shuffle(std::span(cells));
  cells.resize((shape.cells() * percent + 50) / 100);
  Puzzle puzzle{.givens = Grid(shape)};
  for (const int cell : cells) puzzle.givens.cells[cell] = solution->cells[cell];
  return puzzle;
}

}  // namespace boardbench::sudoku
