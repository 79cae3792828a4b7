#include "exec/threads/waiting.hpp"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <string>
#include <utility>

#include "exec/threads/clock.hpp"

namespace boardbench::exec {
namespace {

rusage usage_of(int who) {
  rusage usage{};
  getrusage(who, &usage);
  return usage;
}

double seconds_in(timeval time) {
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

/// The unit of /proc/stat, which is a hundredth of a second.
double tick_s() { return 1 / static_cast<double>(sysconf(_SC_CLK_TCK)); }

int open_statistics() { return open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC); }

/// How long a thread has been in the queue for a core, or nothing if the kernel does not tell.
std::optional<double> queued_s(int statistics) {
  // The file has the nanoseconds on a core, those in the queue for one, and the number of turns.
  std::array<char, 96> text{};
  if (pread(statistics, text.data(), text.size() - 1, 0) <= 0) return std::nullopt;
  char* rest = text.data();
  std::array<std::uint64_t, 3> numbers{};
  for (std::uint64_t& number : numbers) number = std::strtoull(rest, &rest, 10);
  return only_if(numbers[2] > 0, static_cast<double>(numbers[1]) * 1e-9);
}

bool kernel_keeps_statistics() {
  static const bool keeps = [] {
    const int statistics = open_statistics();
    const bool has_figure = queued_s(statistics).has_value();
    if (statistics >= 0) close(statistics);
    return has_figure;
  }();
  return keeps;
}

}  // namespace

ThreadWatch::~ThreadWatch() {
  if (statistics_ >= 0) close(statistics_);
}

ThreadWatch::Reading ThreadWatch::read() {
  const rusage usage = usage_of(RUSAGE_THREAD);
  const double cpu_s = system_clock().thread_cpu();
  return {system_clock().wall() - cpu_s, usage.ru_nvcsw, usage.ru_nivcsw};
}

/// A thread that did not sleep was waiting whenever it was off its core, which also counts the time
/// that a hypervisor took. For a thread that slept, only the kernel's queue time tells. Opening
/// that file takes as long as starting the thread, so it is put off until the first sleep.
std::optional<double> ThreadWatch::waited_s() {
  if (!kernel_keeps_statistics()) return std::nullopt;
  const Reading now = read();
  const Reading before = std::exchange(last_, now).value_or(now);
  const double off_core_s = now.off_core_s - before.off_core_s;
  const bool slept = now.sleeps != before.sleeps;
  if (statistics_ >= 0) {
    const double before_s = std::exchange(queued_s_, queued_s(statistics_).value_or(queued_s_));
    return waited_s_ += slept ? queued_s_ - before_s : off_core_s;
  }
  if (!slept) return waited_s_ += off_core_s;

  statistics_ = open_statistics();
  queued_s_ = queued_s(statistics_).value_or(0);
  // The file also counts the waits before this watch began, so it can only bound the latest.
  if (now.preemptions == before.preemptions) return waited_s_;
  return waited_s_ += std::max(0.0, std::min(off_core_s, queued_s_ - waited_s_));
}

ProgramWatch::ProgramWatch(std::vector<int> cpus, int threads)
    : cpus_(std::move(cpus)), threads_(threads), before_(read()) {}

std::optional<ProgramWatch::Reading> ProgramWatch::read() const {
  const rusage programs = usage_of(RUSAGE_CHILDREN);
  Reading reading{.wall_s = system_clock().wall(),
                  .own_cpu_s = process_cpu(),
                  .programs_cpu_s = seconds_in(programs.ru_utime) + seconds_in(programs.ru_stime),
                  .preemptions = programs.ru_nivcsw};
  std::size_t cpus_seen = 0;
  std::ifstream file("/proc/stat");
  for (std::string name; file >> name;
       file.ignore(std::numeric_limits<std::streamsize>::max(), '\n')) {
    if (name == "procs_running") file >> reading.runnable;
    const bool is_one_cpu = name.starts_with("cpu") && name != "cpu";
    if (!is_one_cpu || std::ranges::count(cpus_, std::stoi(name.substr(3))) == 0) continue;
    enum Field { user, nice, system, idle, iowait, irq, softirq, steal, fields };
    std::array<std::uint64_t, fields> ticks{};
    for (std::uint64_t& count : ticks) file >> count;
    reading.idle_s += static_cast<double>(ticks[idle] + ticks[iowait]) * tick_s();
    reading.stolen_s += static_cast<double>(ticks[steal]) * tick_s();
    if (ticks[user] + ticks[idle] > 0) ++cpus_seen;  // Some sandboxes show only zeros.
  }
  return only_if(cpus_seen == cpus_.size(), reading);
}

std::optional<Waiting> ProgramWatch::waiting(double timed_s) const {
  constexpr double longest_turn_s = 0.01;
  const std::optional<Reading> now = before_ ? read() : std::nullopt;
  if (!now) return std::nullopt;
  const auto gain = [&](auto Reading::*part) {
    return static_cast<double>((*now).*part - (*before_).*part);
  };
  const auto cpus = static_cast<double>(cpus_.size());
  const double wall_s = gain(&Reading::wall_s);
  const double programs_s = gain(&Reading::programs_cpu_s);
  // Others may have the CPUs that are beyond the programs' threads without harm.
  const double taken_s = std::min<double>(threads_, cpus) * wall_s - gain(&Reading::idle_s) -
                         gain(&Reading::own_cpu_s) - programs_s;
  // Others also use a CPU while a program sleeps. But each rival can hold a program up only for as
  // long as the program runs, and only for one turn each time that the program is pre-empted.
  const double rivals = std::max({1, before_->runnable - 1, now->runnable - 1});
  const double turns_s = gain(&Reading::preemptions) * longest_turn_s + gain(&Reading::stolen_s);
  const double waited_s = std::min(taken_s, rivals * std::min(programs_s, turns_s));
  // Each of the two readings of a CPU's idle time is rounded down to a tick.
  const double error_s = tick_s() * std::sqrt(cpus / 6);
  const double share = std::min(1.0, timed_s / wall_s);
  return Waiting{share * waited_s, share * error_s};
}

}  // namespace boardbench::exec
