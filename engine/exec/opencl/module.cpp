// The runtime, through the Khronos C++ bindings and the ICD loader.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <map>
#include <mutex>
#include <stdexcept>
#include <string_view>
#include <utility>

#include "exec/opencl/runtime.hpp"

namespace boardbench::exec::opencl {
namespace {

std::string_view meaning(cl_int status) {
  switch (status) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_INVALID_BUFFER_SIZE:
      return "too little device memory is free";
    case CL_OUT_OF_HOST_MEMORY:
      return "the driver ran out of host memory";
    case CL_OUT_OF_RESOURCES:
      return "the device ran out of resources, or was reset";
    case CL_DEVICE_NOT_AVAILABLE:
    case CL_INVALID_COMMAND_QUEUE:
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
      return "the device was lost, or is in use";
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
      return "the device's work-groups are too small";
    case CL_COMPILER_NOT_AVAILABLE:
      return "the driver has no compiler";
    default:
      return "the driver failed";
  }
}

/// Calls `action`, and puts an error of OpenCL's into words.
auto explained(const auto& action) {
  try {
    return action();
  } catch (const cl::BuildError& error) {
    std::string message = "the kernels do not build (error " + std::to_string(error.err()) + ")";
    for (const auto& [device, log] : error.getBuildLog()) message += "\n" + log;
    throw std::runtime_error(message);
  } catch (const cl::Error& error) {
    throw std::runtime_error(std::string(meaning(error.err())) + " (error " +
                             std::to_string(error.err()) + " from " + error.what() + ")");
  }
}

struct DriverBuffer final : Buffer {
  DriverBuffer(const cl::Context& context, std::size_t bytes)
      : memory(context, CL_MEM_READ_WRITE, bytes) {}

  cl::Buffer memory;
};

const cl::Buffer& native(const Buffer& buffer) {
  return static_cast<const DriverBuffer&>(buffer).memory;
}

void set_argument(cl::Kernel& kernel, cl_uint index, const Buffer* buffer) {
  kernel.setArg(index, buffer == nullptr ? cl::Buffer() : native(*buffer));
}

void set_argument(cl::Kernel& kernel, cl_uint index, auto number) { kernel.setArg(index, number); }

class DriverQueue final : public Queue {
 public:
  DriverQueue(const cl::Context& context, cl::Program program)
      : context_(context), queue_(context) {
    std::vector<cl::Kernel> kernels;  // A kernel holds its arguments, so each queue has its own.
    program.createKernels(&kernels);
    for (cl::Kernel& kernel : kernels) kernels_[kernel.getInfo<CL_KERNEL_FUNCTION_NAME>()] = kernel;
  }

  std::unique_ptr<Buffer> allocate(std::size_t bytes) override {
    return explained([&] { return std::make_unique<DriverBuffer>(context_, bytes); });
  }

  void clear(const Buffer& buffer, std::size_t bytes) override {
    explained([&] { queue_.enqueueFillBuffer(native(buffer), cl_uint{0}, 0, bytes); });
  }

  void write(const Buffer& buffer, std::span<const std::byte> bytes) override {
    explained(
        [&] { queue_.enqueueWriteBuffer(native(buffer), true, 0, bytes.size(), bytes.data()); });
  }

  void read(const Buffer& buffer, std::span<std::byte> bytes) override {
    explained(
        [&] { queue_.enqueueReadBuffer(native(buffer), true, 0, bytes.size(), bytes.data()); });
  }

  void launch(const std::string& name, std::size_t groups, std::size_t group_size,
              std::span<const Argument> arguments) override {
    explained([&] {
      cl::Kernel& kernel = kernels_.at(name);
      for (cl_uint index = 0; index < arguments.size(); ++index) {
        std::visit([&](auto value) { set_argument(kernel, index, value); }, arguments[index]);
      }
      cl::Event finished;  // Unlike the queue, an event tells of a launch that failed on the way.
      queue_.enqueueNDRangeKernel(kernel, {}, groups * group_size, group_size, nullptr, &finished);
      finished.wait();
    });
  }

 private:
  cl::Context context_;
  cl::CommandQueue queue_;
  std::map<std::string, cl::Kernel> kernels_;
};

class DriverProgram final : public Program {
 public:
  DriverProgram(const cl::Device& device, const std::string& source)
      : context_(device), program_(context_, source) {
    program_.build("-cl-std=CL1.2 -w");
  }

  [[nodiscard]] std::unique_ptr<Queue> make_queue() const override {
    return explained([&] { return std::make_unique<DriverQueue>(context_, program_); });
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
      .largest_buffer = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>()};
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
