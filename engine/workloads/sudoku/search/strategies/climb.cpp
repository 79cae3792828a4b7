// The hill climber of the PHP generator at gorbem.hu/Sudoku: swap two cells of a box, and undo the
// swap if the score rose. Here the swap is scored first, so there is never anything to undo.
#include "workloads/sudoku/search/strategies/strategies.hpp"
#include "workloads/sudoku/search/strategies/swap_walker.hpp"

namespace boardbench::sudoku {
namespace {

class Climber final : public SwapWalker {
 public:
  int walk(int steps, Random& random) override {
    return try_swaps<Until::solved>(steps, random, is_no_worse);
  }

  int walk_to_change(int steps, Random& random) override {
    return try_swaps<Until::changed>(steps, random, is_no_worse);
  }

 private:
  static constexpr auto is_no_worse = [](int added) { return added <= 0; };
};

}  // namespace

Budgets climb_budgets(Shape shape) {
  const std::uint64_t cells = shape.cells();
  // A climber that sticks on a large puzzle does so early.
  return {.empty_grid = 1'000'000 + 10 * cells * cells,
          .puzzle = 2'000'000 + 4 * cells * cells,
          .attempt = 2 * cells * cells};
}

std::unique_ptr<Searcher> make_climb(const Search& search, Isa /*isa*/) {
  return make_searcher(search, std::make_unique<Climber>());
}

}  // namespace boardbench::sudoku
