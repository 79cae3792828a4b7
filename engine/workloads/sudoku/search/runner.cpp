#include "workloads/sudoku/search/runner.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>

#include "core/random.hpp"
#include "workloads/sudoku/search/verify.hpp"

namespace boardbench::sudoku {
namespace {

static_assert(std::endian::native == std::endian::little, "the hash reads eight cells as a word");

std::uint64_t hash(const Restart& restart) {
  const std::vector<Digit>& cells = restart.grid.cells;
  std::uint64_t state = mix(restart.number, restart.steps) + static_cast<int>(restart.outcome) +
                        restart.solutions * outcome_names.size();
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
  totals.solutions += restart.solutions;
  totals.steps += restart.steps;
  totals.invalid += solved && !is_solution(restart.grid, givens);
  totals.checksum += hash(restart);
}

}  // namespace

Runner::Runner(const Search& search, Isa isa)
    : search_(search), givens_(search), searcher_(search.strategy->make_searcher(search, isa)) {}

std::optional<Tally> Runner::run(Range restarts, bool curves, const std::stop_token& stop,
                                 const Visitor& visit) {
  draw_seeds(restarts);
  Totals totals;
  const auto finish = [&](const Restart& restart) {
    count(restart, givens_.of(restart.number), totals);
    if (visit) visit(restart);
  };
  if (!searcher_->run({restarts, seeds_, curves}, stop, finish)) return std::nullopt;
  return to_tally(totals);
}

std::optional<Tally> Runner::run_in_order(Range restarts, bool curves, const std::stop_token& stop,
                                          const Visitor& visit) {
  std::uint64_t due = restarts.begin;
  std::map<std::uint64_t, Restart> early;
  return run(restarts, curves, stop, [&](const Restart& restart) {
    if (restart.number != due) {
      early.emplace(restart.number, restart);
      return;
    }
    visit(restart);
    while (const auto next = early.extract(++due)) visit(next.mapped());
  });
}

void Runner::draw_seeds(Range restarts) {
  seeds_.clear();
  while (restarts.size() > 0) {
    const std::uint64_t puzzle_seed = mix(search_.seed, restarts.begin / search_.restarts);
    for (std::uint64_t restart = restarts.begin % search_.restarts;
         restart < search_.restarts && restarts.size() > 0; ++restart, ++restarts.begin) {
      seeds_.push_back(mix(puzzle_seed, restart));
    }
  }
}

}  // namespace boardbench::sudoku
