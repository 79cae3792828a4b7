#pragma once

#include <array>
#include <cstdint>

#include "core/isa.hpp"
#include "workloads/sudoku/search/strategies/scan_rules.hpp"

namespace boardbench::sudoku::scan {

inline constexpr int lanes = 64;
using LaneSet = std::uint64_t;

/// One byte of each restart.
struct alignas(lanes) Plane : std::array<std::uint8_t, lanes> {};

/// Restarts side by side, one in each lane:
///
///                   lane 0   lane 1        lane 63
///   places[0][0]  [ place  | place  | ... | place  ]   of the digit 1 in the first box
///   places[0][1]  [ place  | place  | ... | place  ]   of the digit 2 in the first box
struct Pack {
  std::array<std::array<Plane, size>, size> places;  ///< By box and digit.
  std::array<Plane, rounds> coins;
  Plane on_last_pass;  ///< Not 0 if the restart's budget ends within the next pass.

  // What a pass reports. Clashes are unordered pairs: half the collision score.
  Plane clashes_before;
  Plane clashes_after;
  Plane last_turn;  ///< The turns before the one with the last swap that was kept.
  Plane last_step;  ///< That swap's step within its turn, from 1. Both are 0 if none was kept.
};

/// Takes the `busy` lanes, and perhaps others, through one pass, and returns those of them that are
/// solved. A lane on its last pass takes only `last_steps` steps. A solved grid stays as it is,
/// since every swap would raise its score.
using Pass = LaneSet (*)(Pack& pack, LaneSet busy, int last_steps);

Pass pass_for(Isa isa);

}  // namespace boardbench::sudoku::scan
