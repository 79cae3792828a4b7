#pragma once

#include <stop_token>

#include "core/isa.hpp"
#include "workloads/queens/kernels/board_tasks.hpp"

namespace boardbench::queens {

/// The ways to complete the board. After a stop they are too few.
Subtree count_completions(const Board& board, Isa isa, const std::stop_token& stop);

}  // namespace boardbench::queens
