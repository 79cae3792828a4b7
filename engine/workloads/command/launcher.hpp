#pragma once

#include <cstdint>

namespace boardbench::command {

/// The launcher writes this, once, to the descriptor below.
struct LaunchReport {
  int start_error = 0;  ///< The errno, if the program could not be started.
  int wait_status = 0;
  bool killed = false;  ///< By the launcher, which was told to stop.
  bool suspended = false;
  double wall_s = 0;
  double cpu_s = 0;
  std::uint64_t peak_memory_bytes = 0;
};

inline constexpr int report_descriptor = 3;

}  // namespace boardbench::command
