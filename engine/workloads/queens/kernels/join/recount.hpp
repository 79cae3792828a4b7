// A second way to count a task of `join`, for audits.
#pragma once

#include <cstdint>
#include <stop_token>

#include "workloads/queens/kernels/join/pairing.hpp"

namespace boardbench::queens::join {

/// The solutions that a pairing stands for. It reads only the top half's columns and pattern, and
/// shares no code with the layout, the rule of symmetry, the listing or the matching. It holds
/// about `capacity` halves of each side at most. After a stop the count is too low.
std::uint64_t recount(int size, const HalfChoice& top, std::size_t capacity,
                      const std::stop_token& stop);

}  // namespace boardbench::queens::join
