#include "sweep/run/advice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <thread>

#include "core/error.hpp"

namespace boardbench::sweep {
namespace {

constexpr double too_short_s = 0.005;

void check_memory(const queens::Problem& job, int threads, std::uint64_t memory_bytes) {
  constexpr std::uint64_t megabyte = 1'000'000;
  const std::uint64_t each = queens::memory_per_thread(job);
  if (each <= memory_bytes / threads) return;
  throw InputError(
      "kernel {} at size {} needs {} MB of memory for each of {} threads, and there are {} MB; use "
      "fewer threads or another kernel",
      job.kernel->name, job.size, each / megabyte, threads, memory_bytes / megabyte);
}

std::optional<std::string> crowding(const Plan& plan, const Site& site) {
  const int cores = site.machine.usable_cores;
  const int threads = std::ranges::max(plan.settings, {}, &Setting::threads).threads;
  if (threads > cores && site.ranks > 1) {
    return fmt::format(
        "a rank is bound to fewer cores ({}) than it has threads ({}); start mpirun with "
        "--bind-to none, or lower --threads",
        cores, threads);
  }
  std::int64_t workers = 0;
  for (const Setting& setting : plan.settings) {
    workers = std::max(workers, std::int64_t{setting.threads} * setting.ranks.value_or(site.ranks));
  }
  if (workers <= site.total_cores) return std::nullopt;
  return fmt::format(
      "more threads ({}) than usable cores ({}): they will take turns; lower --threads to measure "
      "speed-up",
      workers, site.total_cores);
}

bool lost_a_race(const SummaryRow& row) {
  return row.job->is_race() && std::ranges::any_of(row.runs, [](const RunRecord* run) {
           return run->status == Status::ok &&
                  sudoku::read_totals(run->tally).restarts < run->tasks;
         });
}

/// "queens 8 simd depth 2", or "queens 8 simd depth 2 and 3 more"; nothing if no row matches.
std::optional<std::string> name_rows(const std::vector<SummaryRow>& rows,
                                     bool (*matches)(const SummaryRow&)) {
  const auto first = std::ranges::find_if(rows, matches);
  if (first == rows.end()) return std::nullopt;
  const auto others = std::ranges::count_if(rows, matches) - 1;
  return describe(*first->job) + (others > 0 ? fmt::format(" and {} more", others) : "");
}

}  // namespace

void check_fit(const Plan& plan, const Site& site) {
  const Words& isas = site.machine.isas;
  for (const Block& block : plan.blocks) {
    for (const std::string& isa : block.values.get<Words>("isa")) {
      if (std::ranges::count(isas, isa) > 0) continue;
      throw InputError("--isa: {} is not available on this processor; give any of {}", isa,
                       fmt::join(isas, ", "));
    }
  }
  for (const Setting& setting : plan.settings) {
    const Job& job = plan.jobs[setting.job];
    if (setting.ranks > site.ranks) {
      throw InputError("--ranks: {0} is more than the {1} launched; start with mpirun -n {0}",
                       *setting.ranks, site.ranks);
    }
    if (job.is_race() && setting.ranks.value_or(site.ranks) > 1) {
      throw InputError(
          "--race cannot work across MPI ranks: its walkers stop each other in memory");
    }
    if (job.queens()) check_memory(*job.queens(), setting.threads, site.machine.memory_bytes);
  }
}

std::vector<std::string> advice_before(const Plan& plan, const Site& site, bool optimised_build) {
  std::vector<std::string> advice(plan.warnings.begin(), plan.warnings.end());
  if (!optimised_build) {
    advice.emplace_back(
        "this is a debug build, whose times mean little; build with -DCMAKE_BUILD_TYPE=Release");
  }
  if (const auto crowded = crowding(plan, site)) advice.push_back(*crowded);
  if (site.machine.load > 0.75 * std::max(2U, std::thread::hardware_concurrency())) {
    advice.push_back(
        fmt::format("the machine is busy, with a load of {:.1f}; stop other programs, or wait",
                    site.machine.load));
  }
  return advice;
}

std::vector<std::string> advice_after(const std::vector<SummaryRow>& rows,
                                      std::size_t disturbed_runs) {
  std::vector<std::string> advice;
  if (disturbed_runs > 0) {
    advice.push_back(fmt::format(
        "the machine was busy: in {} of the runs, threads waited for a core; stop other programs "
        "and measure again",
        disturbed_runs));
  }
  const auto is_short = [](const SummaryRow& row) {
    return row.median_s && *row.median_s < too_short_s;
  };
  if (const auto names = name_rows(rows, is_short)) {
    advice.push_back(fmt::format(
        "runs under {:g} ms are too short to time well ({}); raise the size or the restarts",
        too_short_s * 1e3, *names));
  }
  // A race's time is random by nature.
  const auto has_outliers = [](const SummaryRow& row) {
    return !row.job->is_race() && count_outliers(row.times) > 0;
  };
  if (const auto names = name_rows(rows, has_outliers)) {
    advice.push_back(fmt::format(
        "some times are outliers ({}); quieten the machine, or try --warmup and --pin", *names));
  }
  if (const auto names = name_rows(rows, lost_a_race)) {
    advice.push_back(fmt::format(
        "nobody won some races ({}), so their mean time is too low; raise --max-steps", *names));
  }
  return advice;
}

}  // namespace boardbench::sweep
