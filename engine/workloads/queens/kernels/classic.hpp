#pragma once

#include "workloads/queens/kernels/board_tasks.hpp"

namespace boardbench::queens {

/// The textbook search: row by row, columns from left to right, with a flag for each line.
extern const Backtracking classic_search;

}  // namespace boardbench::queens
