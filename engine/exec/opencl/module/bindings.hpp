// The Khronos C++ bindings, and their errors in words.
#pragma once

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <stdexcept>
#include <string>
#include <string_view>

namespace boardbench::exec::opencl {

inline std::string_view meaning(cl_int status) {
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

}  // namespace boardbench::exec::opencl
