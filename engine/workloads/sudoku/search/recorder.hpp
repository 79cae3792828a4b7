#pragma once

#include <optional>
#include <stop_token>

#include "workloads/sudoku/search/restart.hpp"
#include "workloads/sudoku/search/runner.hpp"
#include "workloads/sudoku/search/search.hpp"

namespace boardbench::sudoku {

/// Runs restarts for their rows, grids and curves, where a timed task keeps only the tally. Each
/// thread needs its own.
class Recorder {
 public:
  Recorder(const Search& search, Isa isa) : runner_(search, isa) {}

  /// Runs at most a task's worth of flat restart numbers and visits them in ascending order.
  /// Returns the tally that a timed task gives for them, or nothing if it was stopped.
  std::optional<Tally> run(Range restarts, bool curves, const std::stop_token& stop,
                           const Visitor& visit);

 private:
  Runner runner_;
};

}  // namespace boardbench::sudoku
