#include "run/warnings.hpp"

#include <algorithm>
#include <map>
#include <thread>

#include "core/system/log.hpp"
#include "exec/mpi/transport.hpp"
#include "run/rounds.hpp"
#include "run/sweep.hpp"

namespace boardbench::run {
namespace {

constexpr double too_short_s = 0.005;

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

/// The load average stays high for a minute after a build, so the present moment must agree.
bool is_busy(const exec::Machine& machine) {
  const double cpus = std::max(2U, std::thread::hardware_concurrency());
  return machine.load > 0.75 * cpus && machine.runnable > cpus / 2;
}

/// Noise alone takes a perfect speed-up a little past the ideal.
bool is_superlinear(const store::SummaryRow& row) {
  if (!row.speedup || row.job().random_time || row.speedup->value <= row.workers()) return false;
  return row.speedup->excludes(row.workers()) || row.speedup->value > 1.05 * row.workers();
}

void add_row_warnings(const store::SummaryRow& row, std::vector<store::Warning>& warnings) {
  const Job& job = row.job();
  const auto add = [&](const char* kind, const std::string& what) {
    warnings.push_back({kind, job.number, 0, fmt::format("{}: {}", row.description(), what)});
  };
  if (row.time && row.time->value < too_short_s) {
    add("too_short",
        fmt::format("runs under {:g} ms are too short to time well; give them more work",
                    too_short_s * 1e3));
  }
  if (!job.random_time && stats::count_outliers(row.samples()) > 0) {
    add("outliers", "some times are outliers; quieten the machine, or try --warmup and --pin");
  }
  if (is_superlinear(row)) {
    add("superlinear",
        fmt::format("the speed-up of {:.2f} is above the number of threads; unless caches explain "
                    "it, the runs on one thread were disturbed: add rounds, or quieten the machine",
                    row.speedup->value));
  }
  for (const RunRecord* run : row.runs) {
    const auto caveat = run->status == Status::ok ? job.caveat(*run) : std::nullopt;
    if (caveat) return add("caveat", *caveat);
  }
}

}  // namespace

std::set<store::Warning> warnings_before(const plan::Plan& plan, const exec::Cluster& cluster,
                                         bool optimised_build) {
  std::set<store::Warning> warnings;
  const auto add = [&](const char* kind, const std::string& message) {
    warnings.insert({kind, 0, 0, message});
  };
  for (const std::string& message : plan.warnings) add("plan", message);
  if (!optimised_build) {
    add("debug_build",
        "this is a debug build, whose times mean little; build with -DCMAKE_BUILD_TYPE=Release");
  }
  if (const auto crowded = crowding(plan, cluster)) add("oversubscribed", *crowded);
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

std::vector<store::Warning> warnings_after(const store::Summary& summary,
                                           const store::History& history) {
  std::vector<store::Warning> warnings;
  std::set<int> platforms;
  for (const store::SummaryRow& row : summary) {
    add_row_warnings(row, warnings);
    if (!row.times.empty()) platforms.insert(row.platform());
  }
  if (platforms.size() > 1) {
    warnings.push_back({"platforms", 0, 0,
                        "another build or processor measured some of the runs, so their times are "
                        "kept apart, by platform; to compare them, measure all again in one go"});
  }
  if (history.last_round && !is_precise(summary)) {
    warnings.push_back({"budget", 0, 0,
                        "the budget of --repeat auto ended before it reached its precision; raise "
                        "--budget or --precision, or quieten the machine"});
  }
  return warnings;
}

void log_warnings(const std::set<store::Warning>& warnings) {
  std::map<std::string_view, int> counts;
  for (const store::Warning& warning : warnings) counts[warning.kind] += warning.job > 0 ? 1 : 0;
  for (const store::Warning& warning : warnings) {
    if (warning.kind == name_of(Status::wrong) || warning.kind == name_of(Status::failed)) continue;
    const int count = warning.job > 0 ? std::exchange(counts[warning.kind], 0) : 1;
    if (count == 1) log::warn("{}", warning.message);
    if (count > 1) log::warn("{} (and {} more like it)", warning.message, count - 1);
  }
}

}  // namespace boardbench::run
