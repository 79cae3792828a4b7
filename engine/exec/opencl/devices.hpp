// Finding the devices, and choosing one by name.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "exec/opencl/runtime.hpp"

namespace boardbench::exec::opencl {

/// Loads the OpenCL module at the first call, so a run on the CPU starts at once and needs no
/// OpenCL on its machine. Throws InputError if the module or the OpenCL loader is missing.
Runtime& runtime();

/// About how many work-items the device runs at once.
std::uint64_t lanes(const DeviceInfo& device);

/// The device that `name` stands for, or InputError. `opencl:K` is device K, and `opencl` is the
/// best. The ranks on one machine take turns among equally good devices. None is below OpenCL 1.2.
DeviceInfo choose_device(std::span<const DeviceInfo> devices, std::string_view name,
                         std::size_t local_rank);

/// The same for this machine and this process.
DeviceInfo choose_device(std::string_view name);

/// A line for each device, with its kind, size and driver; or one that says why there is none.
std::vector<std::string> describe_devices();

}  // namespace boardbench::exec::opencl
