#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku {

enum class Outcome { solved, unsolved, unsolvable };
inline constexpr std::array<std::string_view, 3> outcome_names{"solved", "unsolved", "unsolvable"};

struct CurvePoint {
  std::uint64_t step = 0;
  int collisions = 0;

  bool operator==(const CurvePoint&) const = default;
};

/// How one restart ended. A local search takes no step on an unsolvable puzzle. Neither such a
/// puzzle nor a complete strategy has a score: the collisions are 0 and the curve is empty.
struct Restart {
  std::uint64_t number = 0;  ///< Flat: puzzle * restarts for each puzzle + restart.
  Outcome outcome = Outcome::unsolved;
  std::uint64_t steps = 0;
  /// Found by a complete strategy, up to the job's limit. If unsolved, there may be more.
  std::uint64_t solutions = 0;
  int start_collisions = 0;
  int final_collisions = 0;
  Grid grid;  ///< The givens, if the puzzle is unsolvable or a complete strategy found nothing.
  std::vector<CurvePoint> curve;

  bool operator==(const Restart&) const = default;
};

}  // namespace boardbench::sudoku
