#pragma once

#include "core/workload.hpp"

namespace boardbench::search {

/// A job for each size, program, combination of the params, and seed.
void add_jobs(Values& values, JobSink& sink);

}  // namespace boardbench::search
