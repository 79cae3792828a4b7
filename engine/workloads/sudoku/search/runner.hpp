#pragma once

#include <memory>
#include <optional>
#include <stop_token>

#include "workloads/sudoku/search/search.hpp"
#include "workloads/sudoku/search/searcher.hpp"

namespace boardbench::sudoku {

/// Runs restarts on one thread: propagates, searches, verifies and tallies. Timed tasks and the
/// recorder both go through it, so their checksums agree.
class Runner {
 public:
  Runner(const Search& search, Isa isa);

  /// The tally of the restarts with these flat numbers, or nothing if it was stopped. `visit`, if
  /// not null, sees each restart as it ends, in any order.
  std::optional<Tally> run(Range restarts, bool curves, const std::stop_token& stop,
                           const Visitor& visit);

 private:
  bool run_puzzle(const Grid& givens, Range restarts, bool curves, const std::stop_token& stop,
                  const Visitor& visit);

  Search search_;
  Grid empty_grid_;
  Propagator propagator_;
  std::unique_ptr<Searcher> searcher_;
};

}  // namespace boardbench::sudoku
