#include "workloads/queens/opencl/device.hpp"

#include <stdexcept>

#include "core/error.hpp"
#include "exec/opencl/devices.hpp"
#include "workloads/queens/opencl/proof.hpp"

namespace boardbench::queens::opencl {
namespace {

/// The rest of a device's memory is left to its display and to other programs.
constexpr std::uint64_t memory_divisor = 2;

}  // namespace

Setup prepare(exec::opencl::Runtime& runtime, const exec::opencl::DeviceInfo& device,
              int size) try {
  Setup setup{
      .device = device, .key_bits = least_key_bits(size), .memory = device.memory / memory_divisor};
  if (const std::uint64_t needed = least_memory(setup.key_bits); setup.memory < needed) {
    throw InputError("too little device memory: size {} needs {} MiB, and it has {}", size,
                     (needed * memory_divisor >> 20) + 1, device.memory >> 20);
  }
  setup.program = &runtime.build(device, kernel_source());
  prove(setup);
  return setup;
} catch (const std::runtime_error& error) {
  throw InputError("cannot use opencl:{} ({}): {}", device.number, device.name, error.what());
}

Setup prepare(std::string_view name, int size) {
  return prepare(exec::opencl::runtime(), exec::opencl::choose_device(name), size);
}

}  // namespace boardbench::queens::opencl
