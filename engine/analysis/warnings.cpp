// What the times show that would make them misleading. Each warning names a remedy.
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "analysis/conclusions.hpp"
#include "analysis/rounds.hpp"

namespace boardbench::analysis {
namespace {

constexpr double too_short_s = 0.005;

/// Noise alone takes a perfect speed-up a little past the ideal, and so may a search that is spared
/// some of its nodes.
bool is_superlinear(const SummaryRow& row) {
  if (!row.scaling.speedup || has_random_time(row.job())) return false;
  const bool has_nodes = !row.is_weak() && row.nodes > 0 && row.serial->nodes;
  const double ideal =
      row.workers() * std::max(1.0, has_nodes ? *row.serial->nodes / *row.nodes : 1);
  const Estimate& speedup = *row.scaling.speedup;
  return speedup.value > ideal && (speedup.excludes(ideal) || speedup.value > 1.05 * ideal);
}

std::string cure_for_outliers(const plan::Series& series) {
  Words options;
  if (series.warmups == 0) options.emplace_back("--warmup");
  if (!series.setting.pin) options.emplace_back("--pin");
  if (options.empty()) return "quieten the machine";
  return fmt::format("quieten the machine, or try {}", fmt::join(options, " and "));
}

/// Under weak scaling, whether a program that does use the CPU took less than half of the
/// extra CPU time that its extra work should take.
bool ignores_weak_scaling(const SummaryRow& row) {
  if (!row.is_weak() || row.workers() == 1 || !row.scaling.work_scaling) return false;
  if (row.job().as_tasks() != nullptr) return false;
  const double cpu_share =
      median(row.serial->by_round([](const RunRecord& run) { return run.cpu_s / run.wall_s; }));
  const double growth = row.workers() / row.scaling.work_scaling->value;
  return cpu_share > 0.25 && growth - 1 < (row.workers() - 1) / 2.0;
}

void add_row_warnings(const SummaryRow& row, std::vector<plan::Warning>& warnings) {
  const Job& job = row.job();
  const auto add = [&](const char* kind, const std::string& what) {
    warnings.push_back({kind, job.number, 0, fmt::format("{}: {}", row.description(), what)});
  };
  if (row.time && row.time->value < too_short_s) {
    add("too_short",
        fmt::format("runs under {:g} ms are too short to time well; give them more work",
                    too_short_s * 1e3));
  }
  if (!has_random_time(job) && count_outliers(row.times()) > 0) {
    add("outliers", "some times are outliers; " + cure_for_outliers(*row.series));
  }
  if (row.overcommitted) {
    add("overcommitted",
        fmt::format("the program used more CPUs than it was given threads; pass it {{threads}}{}",
                    row.series->setting.pin ? "" : ", or hold it to them with --pin"));
  }
  if (ignores_weak_scaling(row)) {
    add("weak",
        fmt::format("its work did not grow with the threads: it took {:.2f} times the CPU time of "
                    "one thread; have it multiply its work by {{threads}}, or leave out --weak",
                    row.workers() / row.scaling.work_scaling->value));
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

std::vector<plan::Warning> warnings_about(const Summary& summary,
                                          const std::optional<Ending>& ending) {
  std::vector<plan::Warning> warnings;
  std::set<int> platforms;
  for (const SummaryRow& row : summary) {
    add_row_warnings(row, warnings);
    if (!row.samples.empty()) platforms.insert(row.platform);
  }
  if (platforms.size() > 1) {
    warnings.push_back({"platforms", 0, 0,
                        "another build or processor measured some of the runs, so their times are "
                        "kept apart, by platform; to compare them, measure all again in one go"});
  }
  if (ending && !ending->remedy.empty()) warnings.push_back({ending->limit, 0, 0, ending->remedy});
  return warnings;
}

}  // namespace boardbench::analysis
