// One run of a job of tasks, from its checkpoint to its judged sum.
#pragma once

#include "run/sweep.hpp"

namespace boardbench::run {

/// It saves checkpoints as it goes. One that is to outlast the run's record goes into `entry`.
RunResult add_up_tasks(const Sweep& sweep, std::size_t run, store::History& entry);

/// The same work, of which nothing is kept but a fault.
RunResult warm_up_tasks(const Sweep& sweep, std::size_t run);

}  // namespace boardbench::run
