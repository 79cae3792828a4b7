#include "exec/opencl/devices.hpp"

#include <dlfcn.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iterator>
#include <tuple>

#include "core/error.hpp"
#include "core/system/installed.hpp"

namespace boardbench::exec::opencl {
namespace {

Runtime* load_runtime() {
  void* module = dlopen(require_installed("boardbench_opencl.so").c_str(), RTLD_NOW);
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

/// OpenCL leaves the size of a compute unit to each maker, and has no way to ask for it.
std::uint64_t lanes_per_compute_unit(const DeviceInfo& device) {
  constexpr std::uint32_t amd = 0x1002;
  constexpr std::uint32_t intel = 0x8086;
  constexpr std::uint32_t nvidia = 0x10de;
  if (device.kind == DeviceInfo::Kind::cpu) return 16;
  if (device.vendor == nvidia) return 128;
  // From gfx1010 on, AMD's driver counts pairs of units.
  if (device.vendor == amd) return device.name.starts_with("gfx1") ? 128 : 64;
  if (device.vendor == intel) return 8;
  return device.kind == DeviceInfo::Kind::gpu ? 64 : 16;
}

bool is_recent(const DeviceInfo& device) { return device.version >= DeviceInfo::least_version; }

auto promise(const DeviceInfo& device) {
  return std::tuple{is_recent(device), device.kind, lanes(device) * device.clock_mhz};
}

DeviceInfo best_device(std::span<const DeviceInfo> devices, std::size_t turn) {
  const auto most = promise(*std::ranges::max_element(devices, {}, promise));
  std::vector<DeviceInfo> best;
  std::ranges::copy_if(devices, std::back_inserter(best),
                       [&](const DeviceInfo& device) { return promise(device) == most; });
  return best[turn % best.size()];
}

DeviceInfo numbered_device(std::span<const DeviceInfo> devices, std::string_view name) {
  std::vector<std::string> known;
  for (const DeviceInfo& device : devices) {
    if (name == fmt::format("opencl:{}", device.number)) return device;
    known.push_back(fmt::format("opencl:{} ({})", device.number, device.name));
  }
  throw InputError("there is no device {}; this machine has {}", name, fmt::join(known, ", "));
}

}  // namespace

Runtime& runtime() {
  static Runtime* const loaded = load_runtime();
  return *loaded;
}

std::uint64_t lanes(const DeviceInfo& device) {
  return device.compute_units * lanes_per_compute_unit(device);
}

DeviceInfo choose_device(std::span<const DeviceInfo> devices, std::string_view name,
                         std::size_t local_rank) {
  if (devices.empty()) {
    throw InputError("no OpenCL device was found; install the OpenCL driver for your GPU");
  }
  DeviceInfo device =
      name == "opencl" ? best_device(devices, local_rank) : numbered_device(devices, name);
  if (is_recent(device)) return device;
  throw InputError("opencl:{} ({}) has OpenCL {}.{}, and 1.2 is needed; install another driver",
                   device.number, device.name, device.version.first, device.version.second);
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
    lines.push_back(fmt::format("opencl:{}{}  {} ({}, {} compute units, {} MiB; {}{})",
                                device.number, device.number == best ? " = opencl" : "",
                                device.name, kinds.at(static_cast<std::size_t>(device.kind)),
                                device.compute_units, device.memory >> 20, device.driver,
                                is_recent(device) ? "" : "; too old to use"));
  }
  return lines;
} catch (const std::runtime_error& error) {
  return {fmt::format("none: {}", error.what())};
}

}  // namespace boardbench::exec::opencl
