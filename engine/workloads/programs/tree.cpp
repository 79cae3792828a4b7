#include "workloads/programs/tree.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <chrono>
#include <condition_variable>
#include <ctime>
#include <fstream>
#include <map>
#include <mutex>

#include "core/text.hpp"
#include "workloads/programs/keeper.hpp"

namespace boardbench::programs {
namespace {

/// Empty if the process has gone.
std::string read_entry(pid_t process, std::string_view name) {
  std::string text;
  std::getline(std::ifstream(fmt::format("/proc/{}/{}", process, name)), text, '\0');
  return text;
}

std::uint64_t leading_number(std::string_view text) {
  std::uint64_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

double own_cpu_s(pid_t process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process, &clock) == 0) clock_gettime(clock, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

/// The keeper leads a session, so any session lies wholly inside its tree or wholly outside.
/// Remembering that spares reading the state of most processes.
bool is_in_tree(pid_t process, std::map<pid_t, bool>& sessions) {
  const pid_t session = process > 0 ? getsid(process) : 0;
  if (session <= 0) return false;
  if (!sessions.contains(session)) {
    const bool is_inside = is_in_tree(state_of(process).parent, sessions);
    sessions.emplace(session, is_inside);
  }
  return sessions.at(session);
}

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

ProcessState state_of(pid_t process) {
  // The fields are numbered as in proc(5). The second is a name in brackets, and may hold anything.
  enum Field { state = 3, ppid = 4, cutime = 16, cstime = 17, rss = 24 };
  const std::string line = read_entry(process, "stat");
  const auto fields = split(std::string_view(line).substr(line.rfind(')') + 1), ' ');
  if (fields.size() < rss) return {};
  const auto number = [&](Field field) { return leading_number(fields[field - 2]); };
  return {.letter = fields[state - 2].front(),
          .parent = static_cast<pid_t>(number(ppid)),
          .reaped_cpu_s = static_cast<double>(number(cutime) + number(cstime)) /
                          static_cast<double>(sysconf(_SC_CLK_TCK)),
          .resident_bytes = number(rss) * sysconf(_SC_PAGESIZE)};
}

std::vector<pid_t> descendants_of(pid_t keeper) {
  std::map<pid_t, bool> sessions{{keeper, true}};
  std::vector<pid_t> descendants;
  for_each_process([&](pid_t process) {
    if (process != keeper && is_in_tree(process, sessions)) descendants.push_back(process);
  });
  return descendants;
}

double cpu_s_under(pid_t keeper) {
  double total = state_of(keeper).reaped_cpu_s;
  for (const pid_t process : descendants_of(keeper)) {
    total += state_of(process).reaped_cpu_s + own_cpu_s(process);
  }
  return total;
}

std::optional<std::uint64_t> proportional_bytes_of(pid_t process) {
  constexpr std::string_view heading = "\nPss:";
  const std::string totals = read_entry(process, "smaps_rollup");
  const std::size_t at = totals.find(heading);
  if (at == std::string::npos) return std::nullopt;
  return leading_number(trimmed(std::string_view(totals).substr(at + heading.size()))) << 10;
}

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
