#pragma once

#include <cstdint>
#include <stop_token>

#include "core/isa.hpp"
#include "workloads/queens/kernels/board.hpp"

namespace boardbench::queens {

/// The number of ways to complete the board. After a stop it is too low.
std::uint64_t count_completions(const Board& board, Isa isa, const std::stop_token& stop);

}  // namespace boardbench::queens
