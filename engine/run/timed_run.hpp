// One run of the plan, from its checkpoint to its record.
#pragma once

#include "run/sweep.hpp"

namespace boardbench::run {

/// Does the unrecorded runs of the run's series.
void warm_up(Sweep& sweep, std::size_t run);

/// Times the run, judges its answer and commits it. False if it was interrupted.
bool measure(Sweep& sweep, std::size_t run, int platform);

/// The part of `measure` that runs a job's tasks, and saves checkpoints as it goes. A checkpoint
/// that must outlast the run's record, as after a timeout, goes into `entry`.
RunResult add_up_tasks(Sweep& sweep, std::size_t run, plan::History& entry);

/// The same work, of which nothing is kept but a fault.
RunResult warm_up_tasks(Sweep& sweep, std::size_t run);

}  // namespace boardbench::run
