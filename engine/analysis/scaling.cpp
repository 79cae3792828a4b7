#include "analysis/summary.hpp"

#include <tuple>

#include "analysis/comparison.hpp"

namespace boardbench::analysis {
namespace {

/// Where tasks cannot be seen, or were not recorded, there is only CPU time to go by.
double busy_s(const RunRecord& run) { return run.load.busy_s > 0 ? run.load.busy_s : run.cpu_s; }

bool shows_tasks(const SummaryRow& row) { return row.samples.begin()->second.run->load.busy_s > 0; }

/// `scale` is how many times the one worker's work the row has.
void add_factors(SummaryRow& row, double scale) {
  const SummaryRow& serial = *row.serial;
  const double workers = row.workers();
  const auto ratio = [&](const auto& above, const auto& below) {
    return paired_ratio(row.by_round(above), serial.by_round(below), row.tail());
  };
  const auto busy_share = [](const RunRecord& run) { return busy_s(run) / run.wall_s; };
  Scaling& scaling = row.scaling;

  scaling.work_scaling = ratio([&](const RunRecord& run) { return scale / busy_s(run); },
                               [](const RunRecord& run) { return 1 / busy_s(run); });
  scaling.utilisation =
      ratio([&](const RunRecord& run) { return busy_share(run) / workers; }, busy_share);
  if (!shows_tasks(row) || !shows_tasks(serial)) return;
  scaling.scheduling =
      ratio([](const RunRecord& run) { return run.load.busiest_s / run.wall_s; }, busy_share);
  if (row.is_weak()) return;
  scaling.ceiling = median(serial.by_round(
      [](const RunRecord& run) { return run.wall_s / (run.load.serial_s + run.load.longest_s); }));
}

/// It needs no run on one worker.
void add_load_balance(SummaryRow& row) {
  if (!shows_tasks(row)) return;
  const auto mean_s =
      row.by_round([&](const RunRecord& run) { return run.load.busy_s / row.workers(); });
  const auto most_s = row.by_round([](const RunRecord& run) { return run.load.busiest_s; });
  row.scaling.load_balance = paired_ratio(mean_s, most_s, row.tail());
}

/// A job that never succeeds still does its work, and the same on any number of workers.
std::optional<Estimate> time_ratio(const SummaryRow& serial, const SummaryRow& row) {
  if (has_random_time(row.job())) return ratio_within_seed(serial, row);
  const auto wall_s = [](const RunRecord& run) { return run.wall_s; };
  return paired_ratio(serial.by_round(wall_s), row.by_round(wall_s), row.tail());
}

}  // namespace

void add_scaling(Summary& rows) {
  const auto key_of = [](const SummaryRow& row) {
    const Placement& place = row.job().place;
    return std::tuple(place.original, place.replicate, row.setting.serial(), row.platform);
  };
  std::map<decltype(key_of(rows.front())), const SummaryRow*> serial_rows;
  for (const SummaryRow& row : rows) {
    if (row.workers() == 1 && row.time) serial_rows[key_of(row)] = &row;
  }
  for (SummaryRow& row : rows) {
    if (!row.time) continue;
    add_load_balance(row);
    row.serial = serial_rows[key_of(row)];
    const auto ratio = row.serial != nullptr ? time_ratio(*row.serial, row) : std::nullopt;
    if (!ratio) continue;
    const double scale = row.is_weak() ? row.workers() : 1;
    row.scaling.speedup = ratio->times(scale);
    if (!has_random_time(row.job())) add_factors(row, scale);
  }
}

}  // namespace boardbench::analysis
