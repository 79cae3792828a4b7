// What the engine and the keeper of a program share.
#pragma once

#include <dirent.h>
#include <sys/types.h>

#include <cstdint>
#include <cstdlib>

namespace boardbench::programs {

inline constexpr const char* keeper_name = "boardbench_keeper";
/// As ps shows it. Whoever kills boardbench by name must leave the keeper to clean up.
inline constexpr const char* keeper_title = "keeper";

/// The keeper's socket to the engine. It kills the tree when the engine's side is shut. After a
/// byte from the engine, it first sends SIGTERM and waits for up to `grace_s`.
inline constexpr int link_descriptor = 3;
inline constexpr double grace_s = 1;

/// How a program ended. The keeper sends this once no process of the tree is left.
struct Outcome {
  int start_error = 0;  ///< The errno, if the program could not be started.
  int wait_status = 0;
  bool killed = false;  ///< By the keeper, which was told to stop.
  bool suspended = false;
  bool left_work = false;  ///< It ended by itself, but other processes of its tree had not.
  double wall_s = 0;
  double cpu_s = 0;                     ///< Of the whole tree.
  std::uint64_t peak_memory_bytes = 0;  ///< Of the tree's largest process.
};

/// Calls `visit` with the number of every process on the machine.
void for_each_process(auto visit) {
  DIR* folder = opendir("/proc");
  if (folder == nullptr) return;
  while (const dirent* entry = readdir(folder)) {
    const auto process = static_cast<pid_t>(std::strtol(entry->d_name, nullptr, 10));
    if (process > 0) visit(process);
  }
  closedir(folder);
}

}  // namespace boardbench::programs
