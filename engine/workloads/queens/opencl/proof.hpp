#pragma once

#include "workloads/queens/opencl/pipeline.hpp"

namespace boardbench::queens::opencl {

/// Has the device count some tasks that the CPU has counted, and throws if they disagree. A driver
/// can miscompile the kernels and report no error. This also finishes the compiling.
void prove(const Setup& setup);

}  // namespace boardbench::queens::opencl
