#pragma once

#include <cstdint>
#include <memory>

#include "core/tasks.hpp"
#include "workloads/queens/kernels/board.hpp"
#include "workloads/queens/kernels/registry.hpp"

namespace boardbench::queens {

/// The most tasks that a split depth may give. A kernel with no depth may have more.
inline constexpr std::uint64_t max_tasks = 1 << 24;

/// A count of the solutions on one board, of a size from 1 to `max_size`.
struct Problem {
  int size = 8;
  const Kernel* kernel = nullptr;
  int split_depth = 0;    ///< As `usable_split_depth` resolves it: 0 for a kernel with no depth.
  bool distinct = false;  ///< Also count the solutions up to symmetry.
  int revision = 0;       ///< Of the tasks: from 1 to `latest_revision`, or 0 for that one.
};

/// The revision in which the kernel last changed its tasks for this size.
int latest_revision(const Kernel& kernel, int size);

/// A usable depth that gives many tasks, each of under a second as far as `max_tasks` allows.
int default_split_depth(const Kernel& kernel, int size);

/// `wanted`, lowered to `size` and then until there are at most `max_tasks` tasks.
int usable_split_depth(const Kernel& kernel, int size, int wanted);

/// An upper bound, in bytes, on what one worker allocates.
std::uint64_t memory_per_thread(const Problem& problem);

/// The kernel's tasks, followed by those that `distinct` adds.
std::unique_ptr<TaskList> split(const Problem& problem);

/// The same tasks, for workers that find each tally by an independent and slower route. They keep
/// within `memory_per_thread`, and ignore the instruction set.
std::unique_ptr<TaskList> split_for_audit(const Problem& problem);

}  // namespace boardbench::queens
