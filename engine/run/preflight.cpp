// Whether this machine suits a sweep: what would stop its runs, and what would make their times
// misleading.
#include <fmt/ranges.h>

#include <algorithm>
#include <thread>

#include "core/error.hpp"
#include "exec/mpi/transport.hpp"
#include "run/runner.hpp"

namespace boardbench::run {
namespace {

void check_series(const plan::Series& series, const exec::Cluster& cluster) {
  constexpr std::uint64_t megabyte = 1'000'000;
  const exec::Machine& machine = cluster.machine;
  const Setting setting = setting_on(cluster, series);
  check_isa(setting, machine);
  if (setting.ranks > cluster.ranks) {
    throw InputError("--ranks: {0} is more than the {1} launched; start with mpirun -n {0}",
                     setting.ranks, cluster.ranks);
  }
  series.job->check(setting);
  const TaskJob* tasks = series.job->as_tasks();
  const std::uint64_t each = tasks != nullptr && setting.on_cpu() ? tasks->memory_per_thread : 0;
  if (each > machine.memory_bytes / setting.threads) {
    throw InputError(
        "{} needs {} MB of memory for each of {} threads, and there are {} MB; use fewer threads "
        "or another {}",
        series.job->description, each / megabyte, setting.threads, machine.memory_bytes / megabyte,
        series.job->place.workload->method_noun);
  }
}

std::optional<std::string> crowding(const plan::Plan& plan, const exec::Cluster& cluster) {
  int threads = 0;
  std::int64_t workers = 0;
  for (const plan::Series& series : plan.series) {
    const Setting setting = setting_on(cluster, series);
    threads = std::max(threads, setting.threads);
    workers = std::max(workers, std::int64_t{setting.threads} * setting.ranks);
  }
  if (const int cores = cluster.machine.usable_cores; threads > cores && cluster.ranks > 1) {
    return fmt::format(
        "a rank is bound to fewer cores ({}) than it has threads ({}); start mpirun with "
        "--bind-to none, or lower --threads",
        cores, threads);
  }
  if (workers <= cluster.total_cores) return std::nullopt;
  return fmt::format(
      "more threads ({}) than usable cores ({}): they will take turns; lower --threads to measure "
      "speed-up",
      workers, cluster.total_cores);
}

/// A speed-up divides by the number of threads, as if each had a core like the first.
bool mixes_kinds_of_core(const plan::Plan& plan, const exec::Cluster& cluster) {
  std::set<bool> spans;
  for (const plan::Series& series : plan.series) {
    spans.insert(cluster.machine.topology.spans_kinds(series.setting.threads));
  }
  return spans.size() > 1;
}

/// The load average stays high for a minute after a build, so the present moment must agree.
bool is_busy(const exec::Machine& machine) {
  const double cpus = std::max(2U, std::thread::hardware_concurrency());
  return machine.load > 0.75 * cpus && machine.runnable > cpus / 2;
}

}  // namespace

void check_isa(const Setting& setting, const exec::Machine& machine) {
  if (setting.isa.empty() || std::ranges::count(machine.isas, setting.isa) > 0) return;
  throw InputError("--isa: {} is not available on this processor; give any of {}", setting.isa,
                   fmt::join(machine.isas, ", "));
}

void check_fit(const plan::Plan& plan, const std::vector<std::size_t>& runs,
               const exec::Cluster& cluster, Devices& devices) {
  std::set<const plan::Series*> needed;
  for (const std::size_t run : runs) needed.insert(&plan.series_of(run));
  if (runs.size() == plan.runs.size()) {  // A new sweep has no use for an ISA that is not there.
    for (const plan::Block& block : plan.blocks) {
      for (const std::string& isa : block.values.get<Words>("isa"))
        check_isa({isa}, cluster.machine);
    }
  }
  for (const plan::Series* series : needed) check_series(*series, cluster);
  for (const plan::Series* series : needed) devices.of(*series);
}

std::set<plan::Warning> warnings_before(const plan::Plan& plan, const exec::Cluster& cluster,
                                        bool optimised_build) {
  std::set<plan::Warning> warnings;
  const auto add = [&](const char* kind, const std::string& message) {
    warnings.insert({kind, 0, 0, message});
  };
  for (const std::string& message : plan.warnings) add("plan", message);
  if (!optimised_build) {
    add("debug_build",
        "this is a debug build, whose times mean little; build with -DCMAKE_BUILD_TYPE=Release");
  }
  if (const auto crowded = crowding(plan, cluster)) add("oversubscribed", *crowded);
  if (mixes_kinds_of_core(plan, cluster)) {
    add("mixed_cores",
        "this processor has fast and slow cores, and the higher thread counts use both, which "
        "lowers their speed-up; start the sweep under taskset, to keep to one kind");
  }
  if (is_busy(cluster.machine)) {
    add("busy",
        fmt::format("the machine is busy, with a load of {:.1f}; stop other programs, or wait",
                    cluster.machine.load));
  }
  if (!plan.shard && exec::is_one_of_unconnected_copies()) {
    add("launch",
        "srun started several tasks without MPI, so each does the whole job; give srun --mpi=pmix, "
        "or give each task its own --shard");
  }
  return warnings;
}

}  // namespace boardbench::run
