// The clocks that time a run.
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
  /// How long the calling thread has been ready to run without a core, since its first call.
  /// Nothing if the system does not tell.
  [[nodiscard]] virtual std::optional<double> thread_waited() const { return std::nullopt; }
  /// A number that changes whenever the process, or the whole machine, has been suspended.
  [[nodiscard]] virtual std::int64_t suspensions() const { return 0; }
};

const Clock& system_clock();

/// The processor time that all threads of this process have used.
double process_cpu();

}  // namespace boardbench::exec
