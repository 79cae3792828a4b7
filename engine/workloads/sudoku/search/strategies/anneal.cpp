// Simulated annealing over the swaps of `climb`, after Lewis, "Metaheuristics can solve sudoku
// puzzles" (2007). A swap that adds c collisions is kept with probability exp(-c / temperature).
// The temperature falls by a constant factor after each chain of (free cells)^2 steps, and returns
// to its start once it is too low to matter.
#include <algorithm>
#include <array>

#include "workloads/sudoku/search/strategies/strategies.hpp"
#include "workloads/sudoku/search/strategies/swap_walker.hpp"

namespace boardbench::sudoku {
namespace {

/// exp(-x) for x >= 0, as 1 / (1 + x / n)^n. Unlike std::exp it rounds alike in every library.
double decay(double x) {
  constexpr int squarings = 24;
  double growth = 1 + x / (1 << squarings);
  for (int done = 0; done < squarings; ++done) growth *= growth;
  return 1 / growth;
}

class Annealer final : public SwapWalker {
 public:
  explicit Annealer(const Parameters& parameters) : parameters_(parameters) {}

  void start(Random& random) override {
    SwapWalker::start(random);
    begin_chain(parameters_.temperature);
  }

  int walk(int steps, Random& random) override {
    int taken = 0;
    while (taken < steps && collisions() > 0)
      taken += follow_chain<Until::solved>(steps - taken, random);
    return taken;
  }

  int walk_to_change(int steps, Random& random) override {
    return follow_chain<Until::changed>(steps, random);
  }

 private:
  /// No further than the end of a chain.
  template <Until until>
  int follow_chain(int steps, Random& random) {
    const auto accept = [&](int added) { return random.next() >> 32 < odds_[std::max(added, 0)]; };
    if (left_in_chain_ == 0) cool();
    const int taken = try_swaps<until>(std::min(steps, left_in_chain_), random, accept);
    left_in_chain_ -= taken;
    return taken;
  }

  void cool() {
    const bool frozen = temperature_ < parameters_.reheat_below;
    begin_chain(frozen ? parameters_.temperature : temperature_ * parameters_.cooling);
  }

  void begin_chain(double temperature) {
    temperature_ = temperature;
    left_in_chain_ = free_cells() * free_cells();
    const double for_one_pair = decay(2 / temperature);
    double odds = 0x1p32;
    for (std::uint64_t& entry : odds_) {
      entry = static_cast<std::uint64_t>(odds);
      odds = entry == 0 ? 0 : odds * for_one_pair;
    }
    odds_[prohibitive] = 0;
  }

  Parameters parameters_;
  double temperature_ = 0;
  int left_in_chain_ = 0;
  std::array<std::uint64_t, prohibitive + 1> odds_{};  ///< In 2^32, by added clashes.
};

}  // namespace

Budgets anneal_budgets(Shape shape) {
  const std::uint64_t cells = shape.cells();
  const std::uint64_t cooling = 13 * cells * cells;  // With the default parameters.
  return {.empty_grid = 1'000'000 + 3 * cooling,
          .puzzle = 10'000'000 + 2 * cooling,
          .attempt = cooling};
}

std::unique_ptr<Searcher> make_anneal(const Search& search, Isa /*isa*/) {
  return make_searcher(search, std::make_unique<Annealer>(search.parameters));
}

}  // namespace boardbench::sudoku
