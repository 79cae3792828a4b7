// Measures how long work could have run, but had its core taken by another process or by the
// hypervisor. Sleeping and blocking are not waiting for a core.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/run.hpp"

namespace boardbench::exec {

/// Watches the thread that made it.
class ThreadWatch {
 public:
  ThreadWatch() = default;
  ~ThreadWatch();
  ThreadWatch(const ThreadWatch&) = delete;
  ThreadWatch& operator=(const ThreadWatch&) = delete;

  /// The total since the first call. It takes about a microsecond. Nothing if the kernel keeps no
  /// statistics.
  std::optional<double> waited_s();

 private:
  struct Reading {
    double off_core_s = 0;  ///< The wall clock less the thread's CPU clock.
    long sleeps = 0;
    long preemptions = 0;
  };

  static Reading read();

  std::optional<Reading> last_;
  int statistics_ = -1;  // The thread's schedstat file, once the thread has slept.
  double queued_s_ = 0;  // What that file said at the last reading.
  double waited_s_ = 0;
};

/// Watches the programs that this process starts. The kernel forgets how long a thread waited as
/// soon as the thread ends, so this goes by the time that others used on the programs' CPUs.
class ProgramWatch {
 public:
  /// The programs may run on these CPUs, and are meant to keep `threads` of them busy.
  ProgramWatch(std::vector<int> cpus, int threads);

  /// Call it once the programs have ended and been reaped. It gives the part of their waiting that
  /// fell in `timed_s` of the watch, or nothing if the system hides the CPUs' times.
  [[nodiscard]] std::optional<Waiting> waiting(double timed_s) const;

 private:
  struct Reading {
    double wall_s = 0;
    double idle_s = 0;  ///< Summed over the CPUs, like `stolen_s`.
    double stolen_s = 0;
    double own_cpu_s = 0;
    double programs_cpu_s = 0;
    long preemptions = 0;  ///< Of the programs.
    int runnable = 0;      ///< On the whole machine, the caller among them.
  };

  [[nodiscard]] std::optional<Reading> read() const;

  std::vector<int> cpus_;
  int threads_;
  std::optional<Reading> before_;
};

}  // namespace boardbench::exec
