// One run of the plan, from its checkpoint to its record.
#pragma once

#include "run/sweep.hpp"

namespace boardbench::run {

/// Does the unrecorded runs of the run's series.
void warm_up(const Sweep& sweep, std::size_t run);

/// Times the run, judges its answer and commits it. False if it was interrupted.
bool measure(const Sweep& sweep, std::size_t run, int platform);

}  // namespace boardbench::run
