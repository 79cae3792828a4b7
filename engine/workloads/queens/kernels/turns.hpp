#pragma once

#include "workloads/queens/kernels/board_tasks.hpp"

namespace boardbench::queens {

/// Counts the solutions that a half turn, and a quarter turn, leaves unchanged. Each level of its
/// tree places a queen and the image of that queen, so it has (size + 1) / 2 levels.
extern const Backtracking turn_search;

inline constexpr std::uint64_t symmetries = 8;

/// The solutions that each symmetry leaves unchanged, added up, from a tally that includes
/// `turn_search`. By Burnside's lemma it is `symmetries` times the solutions up to symmetry.
std::uint64_t unchanged_solutions(int size, const Tally& tally);

}  // namespace boardbench::queens
