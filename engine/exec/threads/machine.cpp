#include "exec/threads/machine.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <map>
#include <system_error>

#include "core/isa.hpp"

namespace boardbench::exec {
namespace {

namespace fs = std::filesystem;

/// Empty on processors, such as most of Arm's, that do not tell Linux their name.
std::string cpu_model() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    const auto colon = line.find(": ");
    if (line.starts_with("model name") && colon != std::string::npos) return line.substr(colon + 2);
  }
  return {};
}

/// They are listed by name, since any other variable may hold a secret.
std::map<std::string, std::string> thread_variables() {
  std::map<std::string, std::string> found;
  for (const char* name :
       {"OMP_NUM_THREADS",       "OMP_THREAD_LIMIT",   "OMP_DYNAMIC",       "OMP_NESTED",
        "OMP_MAX_ACTIVE_LEVELS", "OMP_PROC_BIND",      "OMP_PLACES",        "OMP_SCHEDULE",
        "OMP_STACKSIZE",         "OMP_WAIT_POLICY",    "GOMP_CPU_AFFINITY", "GOMP_SPINCOUNT",
        "GOMP_STACKSIZE",        "KMP_AFFINITY",       "KMP_BLOCKTIME",     "KMP_HW_SUBSET",
        "KMP_LIBRARY",           "MKL_NUM_THREADS",    "MKL_DYNAMIC",       "OPENBLAS_NUM_THREADS",
        "BLIS_NUM_THREADS",      "NUMBA_NUM_THREADS",  "RAYON_NUM_THREADS", "JULIA_NUM_THREADS",
        "CILK_NWORKERS",         "PARLAY_NUM_THREADS", "GOMAXPROCS"}) {
    if (const char* value = std::getenv(name)) found[name] = value;
  }
  return found;
}

template <typename Number>
void tighten(std::optional<Number>& limit, Number value) {
  limit = std::min(limit.value_or(value), value);
}

/// An absent file, `max` and -1 all mean that there is no limit.
void apply_group(const fs::path& group, Quota& quota) {
  double slice = 0;
  double period = 0;
  const bool sliced = (std::ifstream(group / "cpu.max") >> slice >> period) ||
                      ((std::ifstream(group / "cpu.cfs_quota_us") >> slice) &&
                       (std::ifstream(group / "cpu.cfs_period_us") >> period));
  if (sliced && slice > 0 && period > 0) {
    // Rounded down: a thread for the fraction would be throttled, and so would the rest.
    const int cores = static_cast<int>(std::clamp(slice / period, 1.0, 1e9));
    if (!quota.cores || cores < *quota.cores) quota.group = group;
    tighten(quota.cores, cores);
  }
  for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
    if (std::uint64_t bytes = 0; std::ifstream(group / file) >> bytes) {
      tighten(quota.memory_bytes, bytes);
    }
  }
}

/// How many threads the ranks of one host can run at once.
int cores_of_host(const std::vector<const Machine*>& ranks) {
  std::set<int> cpus;
  std::map<std::string, int> by_group;
  for (const Machine* rank : ranks) {
    cpus.insert(rank->topology.cpus.begin(), rank->topology.cpus.end());
    int& cores = by_group[rank->quota.group];
    cores += rank->usable_cores;
    cores = std::min(cores, rank->quota.cores.value_or(cores));
  }
  int cores = 0;
  for (const auto& [group, granted] : by_group) cores += granted;
  return std::min(cores, static_cast<int>(cpus.size()));
}

}  // namespace

Quota read_quota(const fs::path& root) {
  Quota quota;
  std::ifstream groups(root / "proc/self/cgroup");
  for (std::string id, controllers, path; std::getline(groups, id, ':') &&
                                          std::getline(groups, controllers, ':') &&
                                          std::getline(groups, path);) {
    fs::path group = root / "sys/fs/cgroup" / controllers;
    apply_group(group, quota);
    for (const fs::path& step : fs::path(path).relative_path()) apply_group(group /= step, quota);
  }
  return quota;
}

Machine inspect_machine() {
  utsname system{};
  uname(&system);

  Machine machine;
  machine.cpu = cpu_model();
  if (machine.cpu.empty()) machine.cpu = system.machine;
  machine.os = fmt::format("{} {} {}", system.sysname, system.release, system.machine);
  machine.host = system.nodename;
  machine.topology = topology();
  machine.quota = read_quota();
  const auto cpus = static_cast<int>(machine.topology.cpus.size());
  const int from_slurm = number_in("SLURM_CPUS_PER_TASK");
  machine.usable_cores =
      std::min({cpus, machine.quota.cores.value_or(cpus), from_slurm > 0 ? from_slurm : cpus});
  const std::uint64_t installed = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
  rlimit address_space{};
  getrlimit(RLIMIT_AS, &address_space);
  machine.memory_bytes = std::min<std::uint64_t>(
      {installed, machine.quota.memory_bytes.value_or(installed), address_space.rlim_cur});
  for (const Isa& isa : available_isas()) machine.isas.emplace_back(isa.name);
  machine.thread_variables = thread_variables();
  double longer_load = 0;
  std::ifstream("/proc/loadavg") >> machine.load >> longer_load >> longer_load >> machine.runnable;
  machine.runnable = std::max(0, machine.runnable - 1);
  return machine;
}

Cluster combine_machines(std::span<const Machine> ranks) {
  Cluster cluster{ranks.front(), static_cast<int>(ranks.size()), 0};
  Machine& common = cluster.machine;
  std::map<std::string, std::vector<const Machine*>> hosts;
  for (const Machine& rank : ranks) {
    std::vector<const Machine*>& host = hosts[rank.host];
    host.push_back(&rank);
    common.usable_cores = std::min(common.usable_cores, rank.usable_cores);
    common.memory_bytes = std::min(common.memory_bytes, rank.memory_bytes / host.size());
    std::erase_if(common.isas,
                  [&](const std::string& isa) { return std::ranges::count(rank.isas, isa) == 0; });
  }
  for (const auto& [name, host] : hosts) cluster.total_cores += cores_of_host(host);
  return cluster;
}

int number_in(const char* variable) {
  const char* value = std::getenv(variable);
  return value == nullptr ? 0 : static_cast<int>(std::strtol(value, nullptr, 10));
}

}  // namespace boardbench::exec
