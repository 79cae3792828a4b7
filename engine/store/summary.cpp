#include "store/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

namespace boardbench::store {
namespace {

void add_run(SummaryRow& row, int round, const RunRecord& run) {
  row.runs.push_back(&run);
  row.status = std::max(row.status, run.status);
  if (run.status == Status::timeout && run.timing != Timing::suspended) ++row.timeouts;
  if (run.is_sample()) row.times[round] = run.wall_s;
}

void add_time(SummaryRow& row) {
  // After a timeout, the runs that finished are the fast ones: their median would flatter.
  if (row.times.empty() || row.timeouts > 0) return;
  row.time = stats::estimate_median(row.samples(), row.tail());
  row.mean_s = stats::mean(row.samples());
}

/// The theory of independent walks is about expected times, so random times compare by their means.
/// Those are too skewed for an honest interval.
std::optional<stats::Estimate> ratio_of(const SummaryRow& above, const SummaryRow& below) {
  if (!above.time || !below.time || *below.mean_s <= 0) return std::nullopt;
  if (above.job().random_time || below.job().random_time) return {{*above.mean_s / *below.mean_s}};
  return stats::paired_ratio(above.times, below.times, std::min(above.tail(), below.tail()));
}

void add_speedups(Summary& rows) {
  const auto key_of = [](const SummaryRow& row) {
    Setting serial = row.setting();
    serial.ranks = serial.threads = 1;
    return std::tuple(row.job().number, serial, row.platform());
  };
  std::map<decltype(key_of(rows.front())), const SummaryRow*> serial_rows;
  for (const SummaryRow& row : rows) {
    if (row.workers() == 1) serial_rows[key_of(row)] = &row;
  }
  for (SummaryRow& row : rows) {
    if (const SummaryRow* serial = serial_rows[key_of(row)]) row.speedup = ratio_of(*serial, row);
    if (!row.speedup) continue;
    row.efficiency = row.speedup->value / row.workers();
    if (row.workers() > 1) row.karp_flatt = stats::karp_flatt(row.speedup->value, row.workers());
  }
}

/// Whether two rows of one size ran the same problem in the same way, on the axes that both have.
bool are_comparable(const SummaryRow& first, const SummaryRow& second) {
  const Job& a = first.job();
  const Job& b = second.job();
  const Setting& x = first.setting();
  const Setting& y = second.setting();
  const bool on_cpu = x.on_cpu() && y.on_cpu();
  return (a.problem_key == b.problem_key || a.problem_key.empty() || b.problem_key.empty()) &&
         (x.threads == y.threads || !on_cpu) &&
         (x.isa == y.isa || !a.vectorised || !b.vectorised || !on_cpu) &&
         (std::tie(x.scheduler, x.grain) == std::tie(y.scheduler, y.grain) || a.times_itself ||
          b.times_itself);
}

void add_relative_times(Summary& rows) {
  std::map<std::tuple<std::optional<int>, int, int>, std::vector<const SummaryRow*>> baselines;
  for (SummaryRow& row : rows) {
    auto& candidates = baselines[{row.job().size, row.setting().ranks, row.platform()}];
    const auto found = std::ranges::find_if(
        candidates, [&](const SummaryRow* first) { return are_comparable(*first, row); });
    row.baseline = found != candidates.end() ? *found : candidates.emplace_back(&row);
    row.relative = ratio_of(row, *row.baseline);
  }
}

}  // namespace

std::string SummaryRow::description() const {
  const int threads = setting().threads;
  return fmt::format("{} on {} thread{}", job().description, threads, threads == 1 ? "" : "s");
}

double SummaryRow::tail() const {
  return series->auto_repeat ? stats::sequential_tail : stats::fixed_tail;
}

const RunRecord* SummaryRow::good_run() const {
  const auto found = std::ranges::find(runs, Status::ok, &RunRecord::status);
  return found == runs.end() ? nullptr : *found;
}

std::vector<double> SummaryRow::samples() const {
  std::vector<double> seconds;
  seconds.reserve(times.size());
  for (const auto& [round, wall_s] : times) seconds.push_back(wall_s);
  return seconds;
}

Summary summarise(const plan::Plan& plan, const History& history) {
  std::map<std::tuple<std::size_t, int, Setting>, SummaryRow> groups;
  for (const auto& [run, record] : history.runs) {
    SummaryRow& row = groups[{plan.runs[run].series, record.platform, record.setting}];
    row.series = &plan.series_of(run);
    add_run(row, plan.runs[run].repeat, record);
  }
  Summary rows;
  for (auto& [key, row] : groups) add_time(rows.emplace_back(std::move(row)));
  add_speedups(rows);
  add_relative_times(rows);
  return rows;
}

}  // namespace boardbench::store
