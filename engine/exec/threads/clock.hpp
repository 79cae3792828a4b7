#pragma once

#include "core/run.hpp"

namespace boardbench::exec {

/// The source of every measured time, in seconds. Tests put a scripted one in its place.
class Clock {
 public:
  virtual ~Clock() = default;
  [[nodiscard]] virtual double wall() const = 0;
  /// The processor time that the calling thread has used.
  [[nodiscard]] virtual double thread_cpu() const = 0;
  /// A number that changes whenever the process, or the whole machine, has been suspended.
  [[nodiscard]] virtual std::int64_t suspensions() const { return 0; }
};

const Clock& system_clock();

/// The processor time that all threads of this process have used.
double process_cpu();

}  // namespace boardbench::exec
