#pragma once

#include <memory>

#include "exec/opencl/module/bindings.hpp"
#include "exec/opencl/runtime.hpp"

namespace boardbench::exec::opencl {

/// A queue on the context's device, for the kernels of a program that is built.
std::unique_ptr<Queue> open_queue(const cl::Context& context, const cl::Program& program);

}  // namespace boardbench::exec::opencl
