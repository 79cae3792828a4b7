#include "exec/threads/clock.hpp"

#include <atomic>
#include <cmath>
#include <csignal>
#include <ctime>

#include "exec/threads/waiting.hpp"

namespace boardbench::exec {
namespace {

double read(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

/// The monotonic clock stands still while the machine sleeps, and the boot clock does not.
double machine_asleep_s() { return read(CLOCK_BOOTTIME) - read(CLOCK_MONOTONIC); }

std::atomic<int> times_continued = 0;

class SystemClock final : public Clock {
 public:
  SystemClock() {
    std::signal(SIGCONT, [](int) { ++times_continued; });
  }

  [[nodiscard]] double wall() const override { return read(CLOCK_MONOTONIC); }
  [[nodiscard]] double thread_cpu() const override { return read(CLOCK_THREAD_CPUTIME_ID); }

  [[nodiscard]] std::optional<double> thread_waited() const override {
    thread_local ThreadWatch watch;
    return watch.waited_s();
  }
  [[nodiscard]] std::int64_t suspensions() const override {
    return times_continued + std::llround(machine_asleep_s() - asleep_before_s_);
  }

 private:
  double asleep_before_s_ = machine_asleep_s();
};

}  // namespace

const Clock& system_clock() {
  static const SystemClock clock;
  return clock;
}

double process_cpu() { return read(CLOCK_PROCESS_CPUTIME_ID); }

}  // namespace boardbench::exec
