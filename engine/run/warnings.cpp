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
constexpr std::array<std::string_view, 3> logged_as_errors{"wrong", "failed", "cleanup"};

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

/// Noise alone takes a perfect speed-up a little past the ideal, and so may a search that is spared
/// some of its nodes.
bool is_superlinear(const store::SummaryRow& row) {
  if (!row.scaling.speedup || has_random_time(row.job())) return false;
  const bool has_nodes = !row.is_weak() && row.nodes > 0 && row.serial->nodes;
  const double ideal =
      row.workers() * std::max(1.0, has_nodes ? *row.serial->nodes / *row.nodes : 1);
  const stats::Estimate& speedup = *row.scaling.speedup;
  return speedup.value > ideal && (speedup.excludes(ideal) || speedup.value > 1.05 * ideal);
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
  if (!has_random_time(job) && stats::count_outliers(row.times()) > 0) {
    add("outliers", "some times are outliers; quieten the machine, or try --warmup and --pin");
  }
  if (drifts(row)) {
    add("drift",
        "its times drift from round to round, so the interval of its median is too narrow; trust "
        "the ratios, which are taken within rounds, or quieten the machine");
  }
  if (is_superlinear(row)) {
    add("superlinear",
        fmt::format("the speed-up of {:.2f} is above the number of threads; unless caches explain "
                    "it, the runs on one thread were disturbed: add rounds, or quieten the machine",
                    row.scaling.speedup->value));
  }
  for (const RunRecord* run : row.runs) {
    const std::string caveat = run->status == Status::ok ? job.yield_of(*run).caveat : "";
    if (!caveat.empty()) return add("caveat", caveat);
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
  if (mixes_kinds_of_core(plan, cluster)) {
    add("mixed_cores",
        "this processor has fast and slow cores, and the higher thread counts use both, which "
        "lowers their speed-up; use --pin and fewer --threads, or taskset to keep to one kind");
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

std::vector<store::Warning> warnings_after(const store::Summary& summary,
                                           const store::History& history) {
  std::vector<store::Warning> warnings;
  std::set<int> platforms;
  for (const store::SummaryRow& row : summary) {
    add_row_warnings(row, warnings);
    if (!row.samples.empty()) platforms.insert(row.platform);
  }
  if (platforms.size() > 1) {
    warnings.push_back({"platforms", 0, 0,
                        "another build or processor measured some of the runs, so their times are "
                        "kept apart, by platform; to compare them, measure all again in one go"});
  }
  const auto ending = history.last_round ? find_ending(summary, *history.last_round) : std::nullopt;
  if (ending && !ending->remedy.empty()) warnings.push_back({ending->limit, 0, 0, ending->remedy});
  return warnings;
}

void log_warnings(const std::set<store::Warning>& warnings) {
  std::map<std::string_view, int> counts;
  for (const store::Warning& warning : warnings) counts[warning.kind] += warning.job > 0 ? 1 : 0;
  for (const store::Warning& warning : warnings) {
    if (std::ranges::count(logged_as_errors, warning.kind) > 0) continue;
    const int count = warning.job > 0 ? std::exchange(counts[warning.kind], 0) : 1;
    if (count == 1) log::warn("{}", warning.message);
    if (count > 1) log::warn("{} (and {} more like it)", warning.message, count - 1);
  }
}

}  // namespace boardbench::run
