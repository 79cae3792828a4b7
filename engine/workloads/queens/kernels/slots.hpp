// What the slots of a queens tally mean.
#pragma once

#include <cstddef>
#include <cstdint>

#include "core/tasks.hpp"
#include "workloads/queens/kernels/board.hpp"

namespace boardbench::queens {

// Slots 0 to size - 1 count the solutions by the column of their first-row queen.
inline constexpr std::size_t total_slot = max_size;
inline constexpr std::size_t half_turn_slot = max_size + 1;     ///< Unchanged by a half turn.
inline constexpr std::size_t quarter_turn_slot = max_size + 2;  ///< Unchanged by a quarter turn.

/// Adds solutions whose first-row queen stands in `column`.
inline void credit(Tally& tally, int column, std::uint64_t solutions) {
  tally[column] += solutions;
  tally[total_slot] += solutions;
}

}  // namespace boardbench::queens
