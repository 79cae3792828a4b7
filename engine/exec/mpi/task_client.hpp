#pragma once

#include "exec/mpi/transport.hpp"
#include "exec/threads/driver.hpp"

namespace boardbench::exec {

/// A follower's side of a run: it says when its workers are ready, works on what the leader grants,
/// and sends finished batches home. `split_s` is the processor time that making the task list took.
void work_for_leader(Transport& transport, const TaskList& tasks, const Team& team, double split_s);

}  // namespace boardbench::exec
