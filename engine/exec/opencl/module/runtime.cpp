// The installed drivers' devices and compilers, through the ICD loader.
#include "exec/opencl/runtime.hpp"

#include <map>
#include <mutex>
#include <sstream>
#include <utility>

#include "exec/opencl/module/queue.hpp"

namespace boardbench::exec::opencl {
namespace {

class DriverProgram final : public Program {
 public:
  DriverProgram(const cl::Device& device, const std::string& source)
      : context_(device), program_(context_, source) {
    program_.build("-cl-std=CL1.2 -w");
  }

  [[nodiscard]] std::unique_ptr<Queue> make_queue() const override {
    return explained([&] { return open_queue(context_, program_); });
  }

 private:
  cl::Context context_;
  cl::Program program_;
};

std::vector<cl::Device> usable_devices() {
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) == CL_PLATFORM_NOT_FOUND_KHR) return {};
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  std::vector<cl::Device> usable;
  for (const cl::Platform& platform : platforms) {
    // A driver whose hardware is absent must not hide the other drivers' devices.
    if (clGetDeviceIDs(platform(), CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS) continue;
    std::vector<cl::Device> devices;
    platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    usable.insert(usable.end(), devices.begin(), devices.end());
  }
  return usable;
}

DeviceInfo::Kind kind_of(const cl::Device& device) {
  using enum DeviceInfo::Kind;
  const cl_device_type type = device.getInfo<CL_DEVICE_TYPE>();
  if ((type & CL_DEVICE_TYPE_CPU) != 0) return cpu;
  if ((type & CL_DEVICE_TYPE_GPU) == 0) return accelerator;
  return device.getInfo<CL_DEVICE_HOST_UNIFIED_MEMORY>() != 0 ? integrated_gpu : gpu;
}

/// The standard fixes the form: "OpenCL 1.2", and then whatever the driver likes.
DeviceInfo::Version version_of(const cl::Device& device) {
  std::istringstream text(device.getInfo<CL_DEVICE_VERSION>());
  std::string word;
  char point = 0;
  DeviceInfo::Version version;
  text >> word >> version.first >> point >> version.second;
  return version;
}

DeviceInfo describe(const cl::Device& device, std::size_t number) {
  const cl::Platform platform(device.getInfo<CL_DEVICE_PLATFORM>());
  return {
      .number = number,
      .name = device.getInfo<CL_DEVICE_NAME>(),
      .driver = platform.getInfo<CL_PLATFORM_NAME>() + " " + device.getInfo<CL_DRIVER_VERSION>(),
      .kind = kind_of(device),
      .compute_units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
      .clock_mhz = device.getInfo<CL_DEVICE_MAX_CLOCK_FREQUENCY>(),
      .memory = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
      .largest_buffer = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>(),
      .vendor = device.getInfo<CL_DEVICE_VENDOR_ID>(),
      .version = version_of(device)};
}

class DriverRuntime final : public Runtime {
 public:
  [[nodiscard]] std::vector<DeviceInfo> devices() const override {
    return explained([&] {
      std::vector<DeviceInfo> infos;
      infos.reserve(devices_.size());
      for (const cl::Device& device : devices_) infos.push_back(describe(device, infos.size()));
      return infos;
    });
  }

  const Program& build(const DeviceInfo& device, const std::string& source) override {
    const std::scoped_lock lock(mutex_);
    return *explained([&] {
      return &programs_.try_emplace({device.number, source}, devices_.at(device.number), source)
                  .first->second;
    });
  }

 private:
  std::vector<cl::Device> devices_ = explained(usable_devices);
  std::mutex mutex_;
  std::map<std::pair<std::size_t, std::string>, DriverProgram> programs_;
};

}  // namespace

/// The runtime is never destroyed, since a driver may be gone by the time static objects are.
extern "C" Runtime* boardbench_open_opencl() { return new DriverRuntime; }

}  // namespace boardbench::exec::opencl
