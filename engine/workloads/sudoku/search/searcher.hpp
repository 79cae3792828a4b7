// What a strategy shows the rest of the workload.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <stop_token>

#include "core/tasks.hpp"
#include "workloads/sudoku/search/restart.hpp"

namespace boardbench::sudoku {

using Visitor = std::function<void(const Restart&)>;

/// Consecutive restarts of a job, of one puzzle or of several.
struct Block {
  Range restarts;                        ///< Flat numbers.
  std::span<const std::uint64_t> seeds;  ///< Of each restart in turn.
  bool curves = false;

  /// All the chance in a restart comes from this.
  [[nodiscard]] std::uint64_t seed_of(std::uint64_t restart) const {
    return seeds[restart - restarts.begin];
  }
};

/// One thread's instance of a strategy.
class Searcher {
 public:
  virtual ~Searcher() = default;

  /// Visits each restart as it ends, in any order. Returns false if it was stopped.
  virtual bool run(const Block& block, const std::stop_token& stop, const Visitor& visit) = 0;
};

}  // namespace boardbench::sudoku
