// After how many steps a search should start afresh. With a cutoff T it needs E[min(X, T)] / P(X <=
// T) steps on average (Luby, Sinclair and Zuckerman, 1993). The report's analysis/cutoff.py gives
// the same advice, with intervals and its reasons, and a test holds the two together.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "workloads/sudoku/logbook.hpp"

namespace boardbench::sudoku {

/// Steps are those for each success, averaged over the puzzles.
struct Advice {
  std::uint64_t cutoff = 0;
  double steps = 0;  ///< Judged on restarts that had no part in choosing the cutoff.
  double without = 0;
  double budget =
      0;  ///< A power of ten within which the hardest puzzle is all but sure to be solved.
};

/// From each puzzle's restarts, of which one at least is solved. Nothing unless a cutoff is shown
/// to help.
std::optional<Advice> advise(const std::vector<Endings>& puzzles);

}  // namespace boardbench::sudoku
