#pragma once

#include "workloads/queens/kernels/board_tasks.hpp"

namespace boardbench::queens {

/// Places the border's queens, once for each set of symmetric placements, and hands the inside of
/// the board to the vector search.
extern const Backtracking simd_search;

}  // namespace boardbench::queens
