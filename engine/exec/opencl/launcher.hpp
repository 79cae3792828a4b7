// Runs kernels in launches of some milliseconds. A desktop's driver resets a device whose launch
// takes a few seconds, and a stop can only take effect between launches.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "exec/opencl/runtime.hpp"

namespace boardbench::exec::opencl {

/// A kernel whose first two parameters are `ulong first, ulong end`. A work-item's number is
/// `first` plus its global id, and it must have no effect unless that is below `end`.
struct Kernel {
  const char* name;
  std::size_t group_size;
};

struct Work {
  std::uint64_t items;
  std::uint64_t instructions;  ///< Of all the items together: a generous guess.
};

class Launcher {
 public:
  Launcher(Queue& queue, const DeviceInfo& device);

  /// From now on, each run begins with a wide launch that does nothing. Some drivers finish
  /// compiling only at a launch, and PoCL does so again at the first wide one.
  void warm_up() { warms_up_ = true; }

  /// Queues the work-items, in launches of equal size.
  void run(const Kernel& kernel, Work work, std::initializer_list<Argument> arguments);

 private:
  Queue& queue_;
  std::uint64_t instructions_per_launch_;
  bool warms_up_ = false;
};

}  // namespace boardbench::exec::opencl
