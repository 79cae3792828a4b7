#pragma once

#include "workloads/queens/kernels/board_tasks.hpp"

namespace boardbench::queens {

/// Counts the solutions that a half turn, and a quarter turn, leaves unchanged. Each level of its
/// tree places a queen and the image of that queen, so it has (size + 1) / 2 levels.
extern const Backtracking turn_search;

/// The number of solutions up to symmetry, from a tally that includes `turn_search`.
std::uint64_t distinct_solutions(int size, const Tally& tally);

}  // namespace boardbench::queens
