#include "workloads/programs/memory_watch.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <ctime>
#include <map>
#include <mutex>

#include "workloads/programs/tree.hpp"

namespace boardbench::programs {
namespace {

using std::chrono::nanoseconds;

constexpr nanoseconds first_pause = std::chrono::milliseconds(10);
constexpr nanoseconds longest_pause = std::chrono::milliseconds(200);
constexpr int pause_per_cost = 50;

nanoseconds thread_time() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + nanoseconds(time.tv_nsec);
}

/// Returns false if it is stopped first.
bool pause_for(nanoseconds time, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, time, [] { return false; });
  return !stop.stop_requested();
}

}  // namespace

MemoryWatch::MemoryWatch(pid_t keeper)
    : keeper_(keeper), thread_([this](const std::stop_token& stop) { watch(stop); }) {}

std::optional<std::uint64_t> MemoryWatch::peak_bytes(const Outcome& outcome) {
  thread_ = {};
  if (is_hidden_) return std::nullopt;
  return std::max(peak_bytes_, outcome.peak_memory_bytes);
}

void MemoryWatch::watch(const std::stop_token& stop) {
  nanoseconds pause = first_pause;
  nanoseconds cost{};
  while (!is_hidden_ && pause_for(std::max(pause, cost * pause_per_cost), stop)) {
    const nanoseconds began = thread_time();
    sample();
    cost = thread_time() - began;
    pause = std::min(pause + pause / 16, longest_pause);
  }
}

void MemoryWatch::sample() {
  const std::vector<pid_t> processes = descendants_of(keeper_);
  if (processes.size() < 2) return;  // The outcome has the exact peak of a single process.
  std::map<pid_t, std::optional<std::uint64_t>> shares;
  for (const pid_t process : processes) shares[process] = proportional_bytes_of(process);

  // A process that has ended meanwhile has passed its share to others, and must not count too.
  std::uint64_t total = 0;
  for (const auto& [process, share] : shares) {
    const std::uint64_t resident = state_of(process).resident_bytes;
    total += std::min(share.value_or(0), resident);
    // One that was changing its program gives no answer either, but only once.
    if (!share && !proportional_bytes_of(process) && state_of(process).resident_bytes > 0) {
      is_hidden_ = true;
    }
  }
  peak_bytes_ = std::max(peak_bytes_, total);
}

}  // namespace boardbench::programs
