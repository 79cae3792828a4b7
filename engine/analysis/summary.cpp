#include "analysis/summary.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "analysis/comparison.hpp"
#include "plan/pairing.hpp"

namespace boardbench::analysis {
namespace {

void add_figures(SummaryRow& row) {
  std::vector<double> nodes;
  for (const RunRecord* run : row.runs) {
    const auto counted = run->status == Status::ok ? row.job().yield_of(*run).nodes : std::nullopt;
    if (counted) nodes.push_back(*counted);
  }
  if (!nodes.empty()) row.nodes = median(nodes);
  // If some runs had no success, the others are the lucky ones: their median would flatter.
  if (row.samples.empty() || row.timeouts > 0 || !row.misses.empty()) return;
  row.time = estimate_median(row.times(), row.tail());
  row.mean_s = mean(row.times());
}

Summary group_runs(const plan::Plan& plan, const plan::History& history) {
  std::map<std::tuple<std::size_t, int, Setting>, SummaryRow> groups;
  std::set<std::size_t> untried = history.dropped;
  for (const auto& [index, run] : history.runs) {
    SummaryRow& row = groups[{plan.runs[index].series, run.platform, run.setting}];
    untried.erase(plan.runs[index].series);
    row.runs.push_back(&run);
    row.status = std::max(row.status, run.status);
    if (run.status == Status::timeout && run.timing != Timing::suspended) ++row.timeouts;
    const int round = plan.runs[index].repeat;
    const bool is_miss = run.status == Status::unsolved || run.status == Status::timeout;
    if (is_miss && run.timing == Timing::measured) row.misses[round] = {&run, 0};
    if (run.is_sample()) row.samples[round] = {&run, plan.job_of(index).yield_of(run).successes};
  }
  for (const std::size_t series : untried) {
    Setting setting = plan.series.at(series).setting;
    if (setting.ranks == 0) setting.ranks = plan.environment.ranks;
    groups[{series, history.runs.begin()->second.platform, setting}].status = Status::timeout;
  }
  Summary rows;
  for (auto& [key, row] : groups) {
    std::tie(row.number, row.platform, row.setting) = key;
    row.series = &plan.series[row.number++];
    row.cores = plan.environment.cores * row.setting.ranks;
    row.cores = std::min(row.cores, plan.environment.total_cores.value_or(row.cores));
    add_figures(rows.emplace_back(std::move(row)));
  }
  return rows;
}

void add_relative_times(Summary& rows) {
  std::vector<plan::Candidate> candidates;
  for (const SummaryRow& row : rows) {
    candidates.push_back({row.series, &row.setting, row.platform, row.time && row.has_success()});
  }
  const auto first_methods = find_first_methods(candidates);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    if (!first_methods[index]) continue;
    rows[index].first_method = &rows[*first_methods[index]];
    rows[index].relative = ratio_within_seed(rows[index], *rows[index].first_method);
  }
}

}  // namespace

std::optional<double> SummaryRow::ceiling() const {
  if (serial == nullptr || !serial->model || is_weak()) return std::nullopt;
  return serial->model->ceiling();
}

Words SummaryRow::doubts() const {
  Words words;
  if (disturbed.value_or(false)) words.emplace_back("disturbed");
  if (is_oversubscribed()) words.emplace_back("too few cores");
  if (overcommitted) words.emplace_back("used extra CPUs");
  return words;
}

bool SummaryRow::has_success() const {
  return std::ranges::any_of(samples, [](const auto& round) { return round.second.successes > 0; });
}

std::string SummaryRow::description() const {
  return fmt::format("{} on {} thread{}", job().description, setting.threads,
                     setting.threads == 1 ? "" : "s");
}

std::string SummaryRow::full_description() const {
  Row unusual;
  for (const Axis& axis : axes()) {
    const bool is_chosen = !axis.usual.empty() || axis.needs == Axis::Needs::tasks;
    if (is_chosen && axis.of(setting) != axis.usual) unusual.cells[axis.name()] = axis.of(setting);
  }
  const std::string rest = describe(unusual);
  return rest.empty() ? description() : fmt::format("{} ({})", description(), rest);
}

double SummaryRow::tail() const { return series->auto_repeat ? sequential_tail : fixed_tail; }

const RunRecord* SummaryRow::good_run() const {
  const auto found = std::ranges::find(runs, Status::ok, &RunRecord::status);
  return found == runs.end() ? nullptr : *found;
}

std::vector<double> SummaryRow::times() const {
  std::vector<double> seconds;
  seconds.reserve(samples.size());
  for (const auto& [round, sample] : samples) seconds.push_back(sample.run->time_s());
  return seconds;
}

std::optional<Estimate> SummaryRow::efficiency() const {
  return scaling.speedup ? std::optional(scaling.speedup->times(1.0 / workers())) : std::nullopt;
}

Summary summarise(const plan::Plan& plan, const plan::History& history) {
  Summary rows = group_runs(plan, history);
  add_scaling(rows);
  for (SummaryRow& row : rows) row.diagnosis = diagnose(row);
  add_relative_times(rows);
  return rows;
}

}  // namespace boardbench::analysis
