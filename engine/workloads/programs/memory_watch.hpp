#pragma once

#include <sys/types.h>

#include <cstdint>
#include <optional>
#include <thread>

#include "workloads/programs/keeper.hpp"

namespace boardbench::programs {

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
