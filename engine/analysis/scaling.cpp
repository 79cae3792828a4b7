// Speed-up, the factors of efficiency, and whether the machine let them be measured.
#include <algorithm>
#include <tuple>

#include "analysis/comparison.hpp"
#include "analysis/summary.hpp"
#include "core/workload.hpp"

namespace boardbench::analysis {
namespace {

/// Where tasks cannot be seen, or were not recorded, there is only CPU time to go by.
double busy_s(const RunRecord& run) { return run.load.busy_s > 0 ? run.load.busy_s : run.cpu_s; }

bool shows_tasks(const SummaryRow& row) { return row.samples.begin()->second.run->load.busy_s > 0; }

/// The share of each round's time that was spent waiting for a core, or nothing if any is hidden.
/// Where the kernel's counters are too coarse for one run, every round gets the share of all.
std::optional<Rounds> waiting_by_round(const SummaryRow& row) {
  constexpr double finest_error = 0.01;
  constexpr double most = 0.999;
  Waiting all;
  double all_s = 0;
  bool is_coarse = false;
  for (const auto& [round, sample] : row.samples) {
    const RunRecord& run = *sample.run;
    if (!run.waiting || run.working_s() <= 0) return std::nullopt;
    all = all + *run.waiting;
    all_s += run.working_s();
    is_coarse = is_coarse || run.waiting->error_s > finest_error * run.working_s();
  }
  if (row.samples.empty()) return std::nullopt;
  return row.by_round([&](const RunRecord& run) {
    return std::min(
        most, is_coarse ? all.certain_s() / all_s : run.waiting->certain_s() / run.working_s());
  });
}

/// Splits the work scaling. A command's is CPU time already, so it is all CPU scaling.
void add_core_share(SummaryRow& row, double scale) {
  const SummaryRow& serial = *row.serial;
  std::optional<Rounds> kept = waiting_by_round(row);
  std::optional<Rounds> kept_alone = waiting_by_round(serial);
  if (!shows_tasks(row)) row.scaling.cpu_scaling = row.scaling.work_scaling;
  if (!kept || !kept_alone) return;
  for (Rounds* shares : {&*kept, &*kept_alone}) {
    for (auto& [round, share] : *shares) share = 1 - share;
  }
  row.scaling.core_share = paired_ratio(*kept, *kept_alone, row.tail());
  // The rounds of another program may all have one pooled share, whose scatter is unknown.
  if (auto& share = row.scaling.core_share; row.job().place.workload->starts_programs && share &&
                                            share->interval &&
                                            share->interval->low == share->interval->high) {
    share->interval.reset();
  }
  if (!shows_tasks(row) || !shows_tasks(serial)) return;
  Rounds running_s = row.by_round(busy_s);
  Rounds running_alone_s = serial.by_round(busy_s);
  for (auto& [round, seconds] : running_s) seconds *= kept->at(round) / scale;
  for (auto& [round, seconds] : running_alone_s) seconds *= kept_alone->at(round);
  row.scaling.cpu_scaling = paired_ratio(running_alone_s, running_s, row.tail());
}

/// Whether a run of another program had clearly more CPU time than its threads could have used.
bool uses_extra_cpus(const SummaryRow& row) {
  constexpr double margin = 1.15;
  constexpr double slack_s = 0.005;
  return row.job().place.workload->starts_programs &&
         std::ranges::any_of(row.samples, [&](const auto& round) {
           const RunRecord& run = *round.second.run;
           return run.cpu_s > margin * row.workers() * run.wall_s + slack_s;
         });
}

/// What a row's own runs say, without those on one worker.
void add_own_figures(SummaryRow& row) {
  constexpr double most_waiting = 0.05;
  if (const auto shares = waiting_by_round(row)) {
    row.waiting = median(*shares);
    row.disturbed = *row.waiting > most_waiting && !row.is_oversubscribed();
  }
  row.overcommitted = uses_extra_cpus(row);
  if (row.workers() > 1 || !row.time) return;
  std::vector<const RunRecord*> runs;
  runs.reserve(row.samples.size());
  for (const auto& [round, sample] : row.samples) runs.push_back(sample.run);
  row.model = TaskModel::from(runs);
}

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
  add_core_share(row, scale);
  if (!shows_tasks(row) || !shows_tasks(serial)) return;
  scaling.scheduling =
      ratio([](const RunRecord& run) { return run.load.busiest_s / run.wall_s; }, busy_share);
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
  const auto time_s = [](const RunRecord& run) { return run.time_s(); };
  return paired_ratio(serial.by_round(time_s), row.by_round(time_s), row.tail());
}

}  // namespace

void add_scaling(Summary& rows) {
  const auto key_of = [](const SummaryRow& row) {
    const Placement& place = row.job().place;
    return std::tuple(place.original, place.replicate, row.setting.serial(), row.platform);
  };
  std::map<decltype(key_of(rows.front())), const SummaryRow*> serial_rows;
  for (SummaryRow& row : rows) {
    add_own_figures(row);
    if (row.workers() == 1 && row.time) serial_rows[key_of(row)] = &row;
  }
  for (SummaryRow& row : rows) {
    if (!row.time) continue;
    add_load_balance(row);
    row.serial = serial_rows[key_of(row)];
    const auto ratio = row.serial != nullptr ? time_ratio(*row.serial, row) : std::nullopt;
    if (!ratio) continue;
    if (row.serial->disturbed.value_or(false)) row.disturbed = true;
    row.overcommitted = row.overcommitted || row.serial->overcommitted;
    const double scale = row.is_weak() ? row.workers() : 1;
    row.scaling.speedup = ratio->times(scale);
    if (!has_random_time(row.job()) && !row.job().timed_by_metric) add_factors(row, scale);
  }
}

}  // namespace boardbench::analysis
