// The work of every MPI rank but rank 0, and the checks that all ranks have the same plan.
#pragma once

#include "exec/mpi/leader.hpp"
#include "exec/threads/scheduler.hpp"
#include "run/planning.hpp"

namespace boardbench::run {

/// Does what the leader asks, until it is dismissed. A follower reads no input file and writes
/// nothing. True if it is dismissed to run its own shard alone.
bool follow(exec::Transport& transport, const plan::Request& request);

/// The leader's side: sends its plan. Throws InputError if a follower is another release, was asked
/// for something else, or has another copy of a user's program. Notes in the plan which programs
/// the ranks had no witness in common for.
void share_plan(const exec::Leader& leader, const Order& order, plan::Plan& plan);

/// The request's shard, or an empty text.
std::string shard_asked(const plan::Request& request);

struct RecordOrder {
  std::size_t series = 0;
  int threads = 1;
  Range wave;
  Tally timed;  ///< Of a complete run, if there is one.
};

/// The threads of a recording pass on one rank. A check uses the code that was timed, if it can.
exec::Team pass_team(const plan::Series& series, int threads);

}  // namespace boardbench::run
