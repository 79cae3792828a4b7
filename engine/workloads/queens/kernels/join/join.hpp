// The `join` kernel. A task fixes which columns have their queen in the top half of the board. It
// lists the top halves on those columns and the bottom halves on the rest, and counts the pairs
// that share no diagonal.
#pragma once

#include <cstdint>
#include <memory>

#include "core/tasks.hpp"

namespace boardbench::queens::join {

std::unique_ptr<TaskList> split(int size, int revision);

/// The same tasks, for workers that recount them by another route.
std::unique_ptr<TaskList> split_for_audit(int size, int revision);

/// An upper bound, in bytes, on what one worker allocates.
std::uint64_t memory_per_thread(int size);

}  // namespace boardbench::queens::join
