// Runs kernels in launches of some tens of milliseconds. A desktop's driver resets a device whose
// launch takes a few seconds, and a stop can only be noticed between launches.
#pragma once

#include <chrono>
#include <cstdint>
#include <initializer_list>
#include <map>
#include <stop_token>
#include <string>

#include "exec/opencl/runtime.hpp"

namespace boardbench::exec::opencl {

/// How many work-groups a kernel's next launch may have, learnt from how long the others took.
class Pace {
 public:
  using Seconds = std::chrono::duration<double>;
  static constexpr Seconds target{0.02};

  /// `least` is about what the device runs at once. Fewer would finish no sooner.
  Pace(std::uint64_t least, std::uint64_t most) : least_(least), most_(most), groups_(least) {}

  [[nodiscard]] std::uint64_t groups() const { return groups_; }
  void record(std::uint64_t launched, Seconds taken);

 private:
  std::uint64_t least_;
  std::uint64_t most_;
  std::uint64_t groups_;
};

/// A kernel whose first two parameters are `ulong first, ulong end`. A work-item's number is
/// `first` plus its global id, and it must have no effect unless that is below `end`.
struct Kernel {
  const char* name;
  std::size_t group_size;
  /// Keeps a launch short even when cheap groups have set the pace, and the dearest follow.
  std::uint64_t most_groups_per_compute_unit;
};

class Launcher {
 public:
  Launcher(Queue& queue, const DeviceInfo& device) : queue_(queue), device_(device) {}

  /// From now on, a kernel's first run begins with a wide launch that does nothing. Some drivers
  /// finish compiling only at a launch, and PoCL does so again at the first wide one.
  void warm_up() { warms_up_ = true; }

  /// Runs the work-items from 0 up to `items`, or only some of them if a stop is requested.
  void run(const Kernel& kernel, std::uint64_t items, std::initializer_list<Argument> arguments,
           const std::stop_token& stop);

 private:
  Queue& queue_;
  const DeviceInfo& device_;
  bool warms_up_ = false;
  std::map<std::string, Pace> paces_;
};

}  // namespace boardbench::exec::opencl
