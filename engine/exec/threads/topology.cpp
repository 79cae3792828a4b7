// Reads the layout of the CPUs through hwloc, and pins threads to them.
#include "exec/threads/topology.hpp"

#include <hwloc.h>
#include <sched.h>

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <map>
#include <memory>
#include <system_error>

namespace boardbench::exec {
namespace {

using Handle = std::unique_ptr<hwloc_topology, decltype(&hwloc_topology_destroy)>;
using Bitmap = std::unique_ptr<hwloc_bitmap_s, decltype(&hwloc_bitmap_free)>;

Bitmap empty_bitmap() { return {hwloc_bitmap_alloc(), hwloc_bitmap_free}; }

void require(int status, const char* failure) {
  if (status != 0) throw std::system_error(errno, std::generic_category(), failure);
}

/// hwloc's plugins find graphics cards and the like, and take longer to load than a small job runs.
Handle open_without_plugins() {
  constexpr const char* variable = "HWLOC_PLUGINS_PATH";
  const bool is_unset = std::getenv(variable) == nullptr;
  if (is_unset) setenv(variable, "", 0);
  hwloc_topology_t opened = nullptr;
  const int status = hwloc_topology_init(&opened);
  if (is_unset) unsetenv(variable);
  require(status, "cannot start hwloc");
  return {opened, hwloc_topology_destroy};
}

/// This machine, unless there is a description.
Handle load(const std::string& description = "") {
  Handle machine = open_without_plugins();
  if (description.ends_with(".xml")) {
    require(hwloc_topology_set_xml(machine.get(), description.c_str()), "no such topology");
  } else if (!description.empty()) {
    require(hwloc_topology_set_synthetic(machine.get(), description.c_str()), "no such topology");
  }
  hwloc_topology_set_all_types_filter(machine.get(), HWLOC_TYPE_FILTER_KEEP_NONE);
  hwloc_topology_set_type_filter(machine.get(), HWLOC_OBJ_CORE, HWLOC_TYPE_FILTER_KEEP_ALL);
  // The x86 component would move this thread to every CPU in turn, to learn what Linux has told us.
  hwloc_topology_set_components(machine.get(), HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, "x86");
  require(hwloc_topology_load(machine.get()), "cannot read the machine's topology");
  return machine;
}

hwloc_topology_t this_machine() {
  static const Handle machine = load();
  return machine.get();
}

Bitmap binding(hwloc_topology_t machine) {
  Bitmap mask = empty_bitmap();
  require(hwloc_get_cpubind(machine, mask.get(), HWLOC_CPUBIND_THREAD),
          "cannot read the affinity mask");
  return mask;
}

int bind_thread(hwloc_topology_t machine, std::span<const int> cpus) {
  const Bitmap mask = empty_bitmap();
  for (const int cpu : cpus) hwloc_bitmap_set(mask.get(), cpu);
  return hwloc_set_cpubind(machine, mask.get(), HWLOC_CPUBIND_THREAD);
}

/// Where hwloc knows of no kinds, all CPUs are of kind -1.
int kind_of(hwloc_topology_t machine, hwloc_obj_t cpu) {
  return hwloc_cpukinds_get_by_cpuset(machine, cpu->cpuset, 0);
}

Topology usable_part(hwloc_topology_t machine) {
  const Bitmap mask = binding(machine);
  std::map<hwloc_obj_t, int> cpus_of_core;
  std::multimap<std::pair<int, int>, hwloc_obj_t> in_order;
  for (hwloc_obj_t cpu = nullptr; (cpu = hwloc_get_next_obj_inside_cpuset_by_type(
                                       machine, mask.get(), HWLOC_OBJ_PU, cpu)) != nullptr;) {
    hwloc_obj_t core = hwloc_get_ancestor_obj_by_type(machine, HWLOC_OBJ_CORE, cpu);
    const int place_in_core = cpus_of_core[core != nullptr ? core : cpu]++;
    in_order.emplace(std::pair(place_in_core, -kind_of(machine, cpu)), cpu);
  }
  const Bitmap nodes = empty_bitmap();
  hwloc_cpuset_to_nodeset(machine, mask.get(), nodes.get());

  Topology usable{{}, static_cast<int>(cpus_of_core.size()), hwloc_bitmap_weight(nodes.get())};
  for (const auto& [order, cpu] : in_order) {
    usable.cpus.push_back(static_cast<int>(cpu->os_index));
    usable.kinds.push_back(kind_of(machine, cpu));
  }
  return usable;
}

}  // namespace

bool Topology::spans_kinds(int threads) const {
  const auto used = std::span(kinds).first(std::min<std::size_t>(threads, kinds.size()));
  return std::ranges::adjacent_find(used, std::not_equal_to()) != used.end();
}

const Topology& topology() {
  static const Topology usable = usable_part(this_machine());
  return usable;
}

Topology synthetic_topology(const std::string& description) {
  return usable_part(load(description).get());
}

std::vector<Cache> caches() {
  const Handle machine = open_without_plugins();
  hwloc_topology_set_icache_types_filter(machine.get(), HWLOC_TYPE_FILTER_KEEP_ALL);
  require(hwloc_topology_load(machine.get()), "cannot read the machine's topology");
  std::vector<Cache> found;
  for (hwloc_obj_t part = hwloc_get_obj_by_type(machine.get(), HWLOC_OBJ_PU, 0); part != nullptr;
       part = part->parent) {
    if (hwloc_obj_type_is_cache(part->type) == 0) continue;
    const auto& cache = part->attr->cache;
    const char* type = cache.type == HWLOC_OBJ_CACHE_DATA          ? "Data"
                       : cache.type == HWLOC_OBJ_CACHE_INSTRUCTION ? "Instruction"
                                                                   : "Unified";
    found.push_back(
        {type, static_cast<int>(cache.depth), cache.size, hwloc_bitmap_weight(part->cpuset)});
  }
  return found;
}

std::vector<int> bound_cpus() {
  const Bitmap mask = binding(this_machine());
  std::vector<int> cpus;
  for (int cpu = -1; (cpu = hwloc_bitmap_next(mask.get(), cpu)) >= 0;) cpus.push_back(cpu);
  return cpus;
}

int likely_free_cpu() {
  const std::vector<int>& cpus = topology().cpus;
  if (topology().spans_kinds(static_cast<int>(cpus.size()))) return 0;
  return static_cast<int>(std::ranges::find(cpus, sched_getcpu()) - cpus.begin());
}

std::vector<int> cpus_from(int first, int count) {
  const std::vector<int>& cpus = topology().cpus;
  std::vector<int> chosen(std::min<std::size_t>(count, cpus.size()));
  for (std::size_t index = 0; index < chosen.size(); ++index) {
    chosen[index] = cpus[(first + index) % cpus.size()];
  }
  return chosen;
}

Pin::Pin(int first, int count) : machine_(this_machine()), before_(bound_cpus()) {
  require(bind_thread(machine_, cpus_from(first, count)), "cannot pin a worker");
}

Pin::~Pin() { bind_thread(machine_, before_); }

void StartingCpus::claim() {
  std::unique_lock lock(mutex_);
  if (claimed_.insert(sched_getcpu()).second) return;
  const std::vector<int>& cpus = topology().cpus;
  const auto vacant = std::ranges::find_if(cpus, [&](int cpu) { return !claimed_.contains(cpu); });
  if (vacant == cpus.end()) return;
  claimed_.insert(*vacant);
  lock.unlock();
  const Pin visit(static_cast<int>(vacant - cpus.begin()));
}

}  // namespace boardbench::exec
