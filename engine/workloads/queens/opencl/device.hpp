// `join` on an OpenCL device.
#pragma once

#include <string_view>

#include "exec/opencl/runtime.hpp"
#include "workloads/queens/opencl/pipeline.hpp"

namespace boardbench::queens::opencl {

/// Compiles the kernels for a device and proves them. Throws InputError if the device is too small
/// for the board, fails or miscounts.
Setup prepare(exec::opencl::Runtime& runtime, const exec::opencl::DeviceInfo& device, int size);

/// The same for the device that a value of --device stands for.
Setup prepare(std::string_view name, int size);

}  // namespace boardbench::queens::opencl
