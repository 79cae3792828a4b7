#pragma once

#include "core/workload.hpp"

namespace boardbench::cli {

Workloads built_in_workloads();

/// The whole program. It returns the exit status.
int run_program(int argc, char** argv, Workloads workloads);

}  // namespace boardbench::cli
