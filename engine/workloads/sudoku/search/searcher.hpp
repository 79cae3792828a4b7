// What a strategy shows the rest of the workload.
#pragma once

#include <cstdint>
#include <functional>
#include <stop_token>

#include "core/random.hpp"
#include "core/tasks.hpp"
#include "workloads/sudoku/search/propagation.hpp"
#include "workloads/sudoku/search/restart.hpp"

namespace boardbench::sudoku {

using Visitor = std::function<void(const Restart&)>;

/// Consecutive restarts of one puzzle that propagation has not refuted.
struct Batch {
  const Grid& givens;
  const Candidates& candidates;
  std::uint64_t puzzle_seed;
  std::uint64_t first_of_puzzle;  ///< The flat number of the puzzle's restart 0.
  Range restarts;                 ///< Flat numbers.
  bool curves;

  /// All the chance in a restart comes from this generator.
  [[nodiscard]] Random random(std::uint64_t restart) const {
    return Random(mix(puzzle_seed, restart - first_of_puzzle));
  }
};

/// One thread's instance of a strategy.
class Searcher {
 public:
  virtual ~Searcher() = default;

  /// Visits each restart as it ends, in any order. Returns false if it was stopped.
  virtual bool run(const Batch& batch, const std::stop_token& stop, const Visitor& visit) = 0;
};

}  // namespace boardbench::sudoku
