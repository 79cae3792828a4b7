#include "workloads/programs/tree.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <charconv>
#include <ctime>
#include <fstream>
#include <map>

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

}  // namespace boardbench::programs
