// A search's program as a list of tasks that the engine's workers can run.
#pragma once

#include <memory>

#include "core/audit.hpp"
#include "core/tasks.hpp"
#include "workloads/search/conversation.hpp"

namespace boardbench::search {

/// The tasks that a program has declared. Each worker talks to a copy of its own. Unless they share
/// a bound, the hashes of those in the audit's sample make up the checksum.
std::unique_ptr<TaskList> make_tasks(Launch launch, Declaration declaration, Audit audit = {});

}  // namespace boardbench::search
