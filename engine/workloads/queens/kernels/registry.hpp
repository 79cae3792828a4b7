#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "core/tasks.hpp"

namespace boardbench::queens {

struct Backtracking;

/// A way to count solutions.
struct Kernel {
  std::string_view name;
  std::string_view summary;
  int revision = 1;  ///< The highest of any size. It rises when tasks or their results change.
  bool vectorised = false;
  bool has_depth = true;
  bool counts_first_row = true;

  // Only for a kernel with a depth.
  const Backtracking* search = nullptr;
  int least_default_depth = 0;  ///< Gives a small board a few dozen tasks.
  int rows_per_task = 0;        ///< As many as it fills in well under a second.

  // Only for a kernel with none.
  int (*latest_revision)(int size) = nullptr;
  std::unique_ptr<TaskList> (*split)(int size, int revision) = nullptr;
  std::unique_ptr<TaskList> (*split_for_audit)(int size, int revision) = nullptr;
  std::uint64_t (*memory_per_thread)(int size) = nullptr;
};

std::span<const Kernel> kernels();

}  // namespace boardbench::queens
