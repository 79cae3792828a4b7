// A second way to count a task of `parity`, for audits: scalar backtracking on the real board.
#pragma once

#include <cstdint>
#include <stop_token>

#include "workloads/queens/kernels/parity/plan.hpp"

namespace boardbench::queens::parity {

/// The task's solutions, each times its weight. It takes the profiles and their weights from the
/// plan, and shares nothing else with the kernel: it makes its own lists, moves no rows or columns,
/// rules nothing out by moments, and counts in 64 bits. After a stop the count is too low.
std::uint64_t recount(const Plan& plan, const Task& task, const std::stop_token& stop);

}  // namespace boardbench::queens::parity
