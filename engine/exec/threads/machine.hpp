// What this process may use of the machine that it runs on.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "exec/threads/topology.hpp"

namespace boardbench::exec {

/// The tightest limits that the process's control group and its ancestors set.
struct Quota {
  std::optional<int> cores;
  std::string group;  ///< The one that limits the cores. All its processes share them.
  std::optional<std::uint64_t> memory_bytes;
};

/// Reads both versions of the cgroup files below `root`.
Quota read_quota(const std::filesystem::path& root = "/");

struct Machine {
  std::string cpu;
  std::string os;
  std::string host;
  Topology topology;
  Quota quota;
  int usable_cores = 1;  ///< The topology's CPUs, or fewer if a quota or Slurm grants fewer.
  std::uint64_t memory_bytes = 0;  ///< Installed, or less under a quota or `ulimit -v`.
  std::vector<std::string> isas;
  /// Those of the environment that steer OpenMP or another threading runtime.
  std::map<std::string, std::string> thread_variables;
  double load = 0;   ///< The one-minute load average.
  int runnable = 0;  ///< The threads of other programs that want a CPU at this moment.
};

Machine inspect_machine();

/// The machines of all the ranks that were launched together.
struct Cluster {
  Machine machine;  ///< The first rank's, cut down to the cores, memory and ISAs that all have.
  int ranks = 1;
  int total_cores = 1;
};

/// The ranks of a host share its memory, its CPUs unless they are bound to their own, and a quota.
Cluster combine_machines(std::span<const Machine> ranks);

/// The whole number in an environment variable, or 0.
int number_in(const char* variable);

}  // namespace boardbench::exec
