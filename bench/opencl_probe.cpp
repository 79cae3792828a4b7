// The program exports these functions of OpenCL's, so the module calls them and not the loader's.
#include "opencl_probe.hpp"

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>

#include <array>
#include <chrono>
#include <optional>

namespace boardbench::bench {
namespace {

using Clock = std::chrono::steady_clock;

struct Call {
  std::string name;
  cl_event event;
  Clock::time_point made;
};

struct Log {
  std::vector<Call> calls;
  int waits = 0;
  Clock::time_point last_wait_ended;
};

std::optional<Log> current;

#define LOADER(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

cl_int waited(cl_int status) {
  if (!current) return status;
  ++current->waits;
  current->last_wait_ended = Clock::now();
  return status;
}

/// Calls `enqueue` with an event of our own, which the caller shares if it wants one.
cl_int logged(const char* name, cl_bool blocks, cl_event* wanted, const auto& enqueue) {
  if (!current) return enqueue(wanted);
  Call call{name, nullptr, Clock::now()};
  if (const cl_int status = enqueue(&call.event); status != CL_SUCCESS) return status;
  if (wanted != nullptr) clRetainEvent(*wanted = call.event);
  current->calls.push_back(call);
  return blocks == CL_TRUE ? waited(CL_SUCCESS) : CL_SUCCESS;
}

double device_time(const Call& call, cl_profiling_info moment) {
  cl_ulong nanoseconds = 0;
  clGetEventProfilingInfo(call.event, moment, sizeof nanoseconds, &nanoseconds, nullptr);
  return 1e-9 * static_cast<double>(nanoseconds);
}

}  // namespace

/// The two clocks may drift apart, so no time is a difference between them.
DeviceUse watch_device(const std::function<void()>& action) {
  current.emplace();
  const Clock::time_point start = Clock::now();
  action();
  const Clock::duration after = Clock::now() - current->last_wait_ended;
  const Clock::duration before = current->calls.at(0).made - start;

  DeviceUse use{{}, current->waits, std::chrono::duration<double>(before + after).count()};
  double free_since = device_time(current->calls.front(), CL_PROFILING_COMMAND_QUEUED);
  for (const Call& call : current->calls) {
    const double began = device_time(call, CL_PROFILING_COMMAND_START);
    use.idle_s += began - free_since;
    free_since = device_time(call, CL_PROFILING_COMMAND_END);
    use.commands.push_back({call.name, free_since - began});
    clReleaseEvent(call.event);
  }
  current.reset();
  return use;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" {

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int* status) {
  return LOADER(clCreateCommandQueue)(context, device, properties | CL_QUEUE_PROFILING_ENABLE,
                                      status);
}

cl_int clFinish(cl_command_queue queue) { return waited(LOADER(clFinish)(queue)); }

cl_int clWaitForEvents(cl_uint count, const cl_event* events) {
  return waited(LOADER(clWaitForEvents)(count, events));
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                           size_t size, void* bytes, cl_uint count, const cl_event* events,
                           cl_event* wanted) {
  return logged("transfers", blocks, wanted, [&](cl_event* event) {
    return LOADER(clEnqueueReadBuffer)(queue, buffer, blocks, offset, size, bytes, count, events,
                                       event);
  });
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset,
                            size_t size, const void* bytes, cl_uint count, const cl_event* events,
                            cl_event* wanted) {
  return logged("transfers", blocks, wanted, [&](cl_event* event) {
    return LOADER(clEnqueueWriteBuffer)(queue, buffer, blocks, offset, size, bytes, count, events,
                                        event);
  });
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern,
                           size_t pattern_size, size_t offset, size_t size, cl_uint count,
                           const cl_event* events, cl_event* wanted) {
  return logged("transfers", CL_FALSE, wanted, [&](cl_event* event) {
    return LOADER(clEnqueueFillBuffer)(queue, buffer, pattern, pattern_size, offset, size, count,
                                       events, event);
  });
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* items, const size_t* group_size,
                              cl_uint count, const cl_event* events, cl_event* wanted) {
  std::array<char, 64> name{};
  clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
  return logged(name.data(), CL_FALSE, wanted, [&](cl_event* event) {
    return LOADER(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, items, group_size,
                                          count, events, event);
  });
}
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

}  // namespace boardbench::bench
