#include "workloads/sudoku/search/strategies/local_searcher.hpp"

#include <algorithm>

namespace boardbench::sudoku {
namespace {

bool visit_unsolvable(const Batch& batch, const std::stop_token& stop, const Visitor& visit) {
  Restart restart{.number = batch.restarts.begin,
                  .outcome = Outcome::unsolvable,
                  .grid = batch.givens,
                  .curve = {}};
  for (; restart.number < batch.restarts.end; ++restart.number) {
    if (stop.stop_requested()) return false;
    visit(restart);
  }
  return true;
}

}  // namespace

LocalSearcher::LocalSearcher(const Search& search) : givens_(search), propagator_(search.shape) {}

bool LocalSearcher::run(const Block& block, const std::stop_token& stop, const Visitor& visit) {
  for (Range left = block.restarts; left.size() > 0;) {
    const Range of_puzzle{left.begin, std::min(left.end, givens_.end_of_puzzle(left.begin))};
    const Batch batch{{of_puzzle, block.seeds.last(left.size()), block.curves},
                      givens_.of(left.begin),
                      propagator_.candidates()};
    const bool consistent = propagator_.propagate(batch.givens, stop);
    if (stop.stop_requested()) return false;
    if (!(consistent ? run_batch(batch, stop, visit) : visit_unsolvable(batch, stop, visit))) {
      return false;
    }
    left.begin = of_puzzle.end;
  }
  return true;
}

}  // namespace boardbench::sudoku
