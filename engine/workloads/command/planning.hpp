#pragma once

#include "core/workload.hpp"

namespace boardbench::command {

/// A job for each size, program, combination of the params that it uses, and seed.
void add_jobs(Values& values, JobSink& sink);

}  // namespace boardbench::command
