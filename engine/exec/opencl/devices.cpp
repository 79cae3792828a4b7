#include "exec/opencl/devices.hpp"

#include <dlfcn.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iterator>
#include <utility>

#include "core/error.hpp"
#include "core/system/installed.hpp"

namespace boardbench::exec::opencl {
namespace {

Runtime* load_runtime() {
  const auto path = find_installed("boardbench_opencl.so");
  if (!path) throw InputError("built without OpenCL; install its headers and loader, and rebuild");
  void* module = dlopen(path->c_str(), RTLD_NOW);
  void* entry = module == nullptr ? nullptr : dlsym(module, "boardbench_open_opencl");
  if (entry == nullptr) throw InputError("cannot load OpenCL: {}", dlerror());
  return reinterpret_cast<Runtime* (*)()>(entry)();
}

/// This process's number among those that a launcher started on this machine.
std::size_t local_rank() {
  // Open MPI; MPICH and Intel MPI; Slurm.
  for (const char* variable : {"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "SLURM_LOCALID"}) {
    if (const char* value = std::getenv(variable)) return std::strtoul(value, nullptr, 10);
  }
  return 0;
}

auto promise(const DeviceInfo& device) {
  return std::pair{device.kind, device.compute_units * device.clock_mhz};
}

DeviceInfo best_device(std::span<const DeviceInfo> devices, std::size_t turn) {
  const auto most = promise(*std::ranges::max_element(devices, {}, promise));
  std::vector<DeviceInfo> best;
  std::ranges::copy_if(devices, std::back_inserter(best),
                       [&](const DeviceInfo& device) { return promise(device) == most; });
  return best[turn % best.size()];
}

}  // namespace

Runtime& runtime() {
  static Runtime* const loaded = load_runtime();
  return *loaded;
}

DeviceInfo choose_device(std::span<const DeviceInfo> devices, std::string_view name,
                         std::size_t local_rank) {
  if (devices.empty()) {
    throw InputError("no OpenCL device was found; install the OpenCL driver for your GPU");
  }
  if (name == "opencl") return best_device(devices, local_rank);
  std::vector<std::string> known;
  for (const DeviceInfo& device : devices) {
    if (name == fmt::format("opencl:{}", device.number)) return device;
    known.push_back(fmt::format("opencl:{} ({})", device.number, device.name));
  }
  throw InputError("there is no device {}; this machine has {}", name, fmt::join(known, ", "));
}

DeviceInfo choose_device(std::string_view name) try {
  return choose_device(runtime().devices(), name, local_rank());
} catch (const std::runtime_error& error) {
  throw InputError("{}", error.what());  // Also for a driver that fails to list its devices.
}

std::vector<std::string> describe_devices() try {
  constexpr std::array kinds{"CPU", "accelerator", "integrated GPU", "GPU"};
  const std::size_t best = choose_device("opencl").number;
  std::vector<std::string> lines;
  for (const DeviceInfo& device : runtime().devices()) {
    lines.push_back(fmt::format("opencl:{}{}  {} ({}, {} compute units, {} MiB; {})", device.number,
                                device.number == best ? " = opencl" : "", device.name,
                                kinds.at(static_cast<std::size_t>(device.kind)),
                                device.compute_units, device.memory >> 20, device.driver));
  }
  return lines;
} catch (const std::runtime_error& error) {
  return {fmt::format("none: {}", error.what())};
}

}  // namespace boardbench::exec::opencl
