// The living processes under a keeper, as /proc shows them.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <vector>

namespace boardbench::programs {

/// All zero for a process that has gone.
struct ProcessState {
  char letter = 0;  ///< As ps shows it: R is running, and S asleep.
  pid_t parent = 0;
  double reaped_cpu_s = 0;  ///< Of the children that it has waited for.
  std::uint64_t resident_bytes = 0;
};

ProcessState state_of(pid_t process);

std::vector<pid_t> descendants_of(pid_t keeper);

/// The processor time of all the keeper's descendants so far, living or not.
double cpu_s_under(pid_t keeper);

/// Its resident memory, in which a page that n processes share counts as 1/n. Nothing if the system
/// does not tell. It costs time in proportion to the memory.
std::optional<std::uint64_t> proportional_bytes_of(pid_t process);

}  // namespace boardbench::programs
