// The `parity` kernel. A black queen and a white one never share a diagonal. So once it is fixed
// which rows and columns hold a black queen, the solutions are the black placements times the white
// ones. docs/internals/parity.md explains the method.
#pragma once

#include <cstdint>
#include <memory>

#include "core/tasks.hpp"

namespace boardbench::queens::parity {

/// Its tasks have not changed since they were released.
inline int latest_revision(int /*size*/) { return 1; }

std::unique_ptr<TaskList> split(int size, int revision);

/// The same tasks, for workers that recount them by another route.
std::unique_ptr<TaskList> split_for_audit(int size, int revision);

}  // namespace boardbench::queens::parity
