// The machine's cores and hardware threads, from hwloc, and the placing of threads on them. A CPU
// is a hardware thread, under the number that Linux gives it.
#pragma once

#include <cstdint>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <vector>

struct hwloc_topology;

namespace boardbench::exec {

/// The part of a machine that the process may use.
struct Topology {
  /// One CPU of every physical core, then a second of every core that has one, and so on. Each
  /// time the fast cores come first.
  std::vector<int> cpus;
  int cores = 1;
  int numa_nodes = 1;
  std::vector<int>
      kinds{};  ///< Of each CPU in turn, as hwloc numbers them: the highest is fastest.

  /// True if the first CPUs, one for each thread, are on cores of different speeds.
  [[nodiscard]] bool spans_kinds(int threads) const;
};

/// Of the affinity mask that the program started with.
const Topology& topology();

/// Of an imagined machine, in hwloc's notation ("package:2 core:4 pu:2") or in an XML file.
Topology synthetic_topology(const std::string& description);

struct Cache {
  std::string type;  ///< Data, Instruction or Unified.
  int level = 1;
  std::uint64_t bytes = 0;
  int cpus = 1;  ///< That share it.
};

/// Those of the machine's first CPU, from the innermost.
std::vector<Cache> caches();

/// The CPUs that the calling thread may run on, in ascending order.
std::vector<int> bound_cpus();

/// Where to start among the topology's CPUs so as to avoid other programs: where Linux has put the
/// calling thread. If the cores differ in speed, it is the first.
int likely_free_cpu();

/// `count` of the topology's CPUs from the one at `first`, counting round and round. None is there
/// twice.
std::vector<int> cpus_from(int first, int count);

/// Holds the calling thread, and any program that it starts, on those CPUs.
class Pin {
 public:
  explicit Pin(int first, int count = 1);
  ~Pin();
  Pin(const Pin&) = delete;
  Pin& operator=(const Pin&) = delete;

 private:
  hwloc_topology* machine_;
  std::vector<int> before_;
};

/// Linux often wakes several threads on one CPU, and takes milliseconds to part them. Threads that
/// claim one here start on CPUs of their own, while there are any, and are then free to move.
class StartingCpus {
 public:
  void claim();

 private:
  std::mutex mutex_;
  std::set<int> claimed_;
};

}  // namespace boardbench::exec
