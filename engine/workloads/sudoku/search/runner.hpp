// Runs restarts: searches, verifies and tallies. Timed tasks and the recording pass both go through
// it, so their checksums agree.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "workloads/sudoku/search/search.hpp"
#include "workloads/sudoku/search/searcher.hpp"

namespace boardbench::sudoku {

/// Each thread needs its own.
class Runner {
 public:
  Runner(const Search& search, Isa isa);

  /// The tally of the restarts with these flat numbers, or nothing if it was stopped. `visit`, if
  /// not null, sees each restart as it ends, in any order.
  std::optional<Tally> run(Range restarts, bool curves, const std::stop_token& stop,
                           const Visitor& visit);
  /// The same, but `visit` sees the restarts in ascending order. Those that end early are held
  /// back, so give it at most a task's worth.
  std::optional<Tally> run_in_order(Range restarts, bool curves, const std::stop_token& stop,
                                    const Visitor& visit);

 private:
  /// A restart's seed comes from the job's, the puzzle's number and its own number in the puzzle.
  void draw_seeds(Range restarts);

  Search search_;
  Givens givens_;
  std::vector<std::uint64_t> seeds_;
  std::unique_ptr<Searcher> searcher_;
};

}  // namespace boardbench::sudoku
