#include "workloads/sudoku/search/runner.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "workloads/sudoku/search/verify.hpp"

namespace boardbench::sudoku {
namespace {

static_assert(std::endian::native == std::endian::little, "the hash reads eight cells as a word");

std::uint64_t hash(const Restart& restart) {
  const std::vector<Digit>& cells = restart.grid.cells;
  std::uint64_t state = mix(restart.number, restart.steps) + static_cast<int>(restart.outcome);
  const auto absorb = [&](std::uint64_t word) {
    state = std::rotl((state ^ word) * golden_ratio, 29);
  };
  std::size_t cell = 0;
  for (std::uint64_t word = 0; cell + sizeof word <= cells.size(); cell += sizeof word) {
    std::memcpy(&word, &cells[cell], sizeof word);
    absorb(word);
  }
  for (; cell < cells.size(); ++cell) absorb(cells[cell]);
  return mix(state);
}

void count(const Restart& restart, const Grid& givens, Totals& totals) {
  const bool solved = restart.outcome == Outcome::solved;
  ++totals.restarts;
  totals.solved += solved;
  totals.unsolvable += restart.outcome == Outcome::unsolvable;
  totals.steps += restart.steps;
  totals.invalid += solved && !is_solution(restart.grid, givens);
  totals.checksum += hash(restart);
}

bool visit_unsolvable(const Grid& givens, Range restarts, const std::stop_token& stop,
                      const Visitor& visit) {
  Restart restart{.outcome = Outcome::unsolvable, .grid = givens, .curve = {}};
  for (restart.number = restarts.begin; restart.number < restarts.end; ++restart.number) {
    if (stop.stop_requested()) return false;
    visit(restart);
  }
  return true;
}

}  // namespace

Runner::Runner(const Search& search, Isa isa)
    : search_(search),
      empty_grid_(search.shape),
      propagator_(search.shape),
      searcher_(search.strategy->make_searcher(search, isa)) {}

std::optional<Tally> Runner::run(Range restarts, bool curves, const std::stop_token& stop,
                                 const Visitor& visit) {
  Totals totals;
  while (restarts.size() > 0) {
    const std::uint64_t puzzle = restarts.begin / search_.restarts;
    const Range of_puzzle{restarts.begin, std::min(restarts.end, (puzzle + 1) * search_.restarts)};
    const Grid& givens = search_.puzzles ? (*search_.puzzles)[puzzle].givens : empty_grid_;
    const auto finish = [&](const Restart& restart) {
      count(restart, givens, totals);
      if (visit) visit(restart);
    };
    if (!run_puzzle(givens, of_puzzle, curves, stop, finish)) return std::nullopt;
    restarts.begin = of_puzzle.end;
  }
  return to_tally(totals);
}

bool Runner::run_puzzle(const Grid& givens, Range restarts, bool curves,
                        const std::stop_token& stop, const Visitor& visit) {
  const bool consistent = propagator_.propagate(givens, stop);
  if (stop.stop_requested()) return false;
  if (!consistent) return visit_unsolvable(givens, restarts, stop, visit);
  const std::uint64_t puzzle = restarts.begin / search_.restarts;
  const Batch batch{.givens = givens,
                    .candidates = propagator_.candidates(),
                    .puzzle_seed = mix(search_.seed, puzzle),
                    .first_of_puzzle = puzzle * search_.restarts,
                    .restarts = restarts,
                    .curves = curves};
  return searcher_->run(batch, stop, visit);
}

}  // namespace boardbench::sudoku
