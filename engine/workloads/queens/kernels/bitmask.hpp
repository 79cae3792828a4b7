#pragma once

#include "workloads/queens/kernels/board_tasks.hpp"

namespace boardbench::queens {

/// Row by row with the attacked cells in three words, over one of each pair of mirror images.
extern const Backtracking bitmask_search;

}  // namespace boardbench::queens
