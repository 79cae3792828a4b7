// The living processes under a keeper, as /proc shows them: their CPU time and their memory.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <thread>
#include <vector>

#include "workloads/programs/keeper.hpp"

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

/// Finds the most memory that a tree of processes holds at one time. Linux keeps a peak only for
/// each process, or for a control group, which takes privileges. So a thread takes samples, and
/// spends at most 2% of its time on them.
class MemoryWatch {
 public:
  explicit MemoryWatch(pid_t keeper);

  /// Ends the watch. Nothing if the memory of some process was hidden.
  std::optional<std::uint64_t> peak_bytes(const Outcome& outcome);

 private:
  void watch(const std::stop_token& stop);
  void sample();

  pid_t keeper_;
  std::uint64_t peak_bytes_ = 0;
  bool is_hidden_ = false;
  std::jthread thread_;
};

}  // namespace boardbench::programs
