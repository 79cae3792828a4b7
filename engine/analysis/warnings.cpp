// What the times show that would make them misleading. Each warning names a remedy.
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
