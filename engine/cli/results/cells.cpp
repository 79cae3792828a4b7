#include "cli/results/cells.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "store/findings/tables.hpp"

namespace boardbench::cli {
namespace {

using store::SummaryRow;

/// Why runs are missing from the statistics.
std::string note_on(const SummaryRow& row) {
  if (row.runs.empty()) return "dropped";
  std::map<std::string_view, int> counts;
  const RunRecord* furthest = nullptr;
  for (const RunRecord* run : row.runs) {
    if (run->status != Status::ok) ++counts[name_of(run->status)];
    if (run->timing != Timing::measured) ++counts[name_of(run->timing)];
    if (run->status == Status::timeout && (!furthest || run->tasks_done > furthest->tasks_done)) {
      furthest = run;
    }
  }
  Words notes;
  for (const auto& [what, count] : counts) {
    notes.push_back(row.runs.size() == 1 ? std::string(what) : fmt::format("{} {}", count, what));
  }
  if (furthest != nullptr && furthest->tasks > 1) {
    notes.push_back(fmt::format("{}{} of {} tasks done", row.timeouts > 1 ? "at most " : "",
                                furthest->tasks_done, furthest->tasks));
  }
  return fmt::format("{}", fmt::join(notes, ", "));
}

Row findings_of(const SummaryRow& row, const store::History& history) {
  if (row.runs.empty()) return {};
  const auto pass = history.passes.find(row.job().number);
  return row.job().summarise({row.runs, row.good_run(),
                              row.time ? std::optional(row.time->value) : std::nullopt,
                              pass != history.passes.end() ? &pass->second.tally : nullptr});
}

struct NamedResult {
  Cell typical;
  std::optional<stats::Interval> interval{};
};

std::map<std::string, NamedResult> results_of(const SummaryRow& row) {
  std::map<std::string, std::vector<Cell>> cells;
  for (const RunRecord* run : row.runs) {
    if (run->status != Status::ok) continue;
    for (const auto& [name, cell] : row.job().yield_of(*run).results.cells) {
      if (!cell.empty()) cells[name].push_back(cell);
    }
  }
  std::map<std::string, NamedResult> results;
  for (const auto& [name, all] : cells) {
    results[name] = {all.front()};
    if (std::ranges::count(all, all.front()) == std::ssize(all)) continue;
    std::vector<double> numbers;
    for (const Cell& cell : all) numbers.push_back(cell.number().value());
    const stats::Estimate median = stats::estimate_median(numbers, row.tail());
    results[name] = {median.value, median.interval};
  }
  return results;
}

}  // namespace

Row named_results(const SummaryRow& row) {
  Row cells;
  for (const auto& [name, result] : results_of(row)) cells.cells[name] = result.typical;
  return cells;
}

Row cells_for_programs(const SummaryRow& row) {
  if (row.runs.empty()) return row.job().job_cells + store::summary_row(row);
  const RunRecord& run = row.good_run() != nullptr ? *row.good_run() : *row.runs.front();
  return row.job().job_cells + run.detail + row.job().answer(run, 1) + store::summary_row(row);
}

Row cells_for_people(const SummaryRow& row, const store::History& history) {
  const Job& job = row.job();
  Row cells = cells_for_programs(row);
  for (const Column& column : job.place.workload->listed_columns) cells.cells.erase(column.name);
  cells += findings_of(row, history);
  cells +=
      {{"method", job.label_cells.at("method").empty() ? job.method : job.label_cells.at("method")},
       {"runs", only_if(row.runs.size() > 1, row.runs.size())},
       {"mean_s", only_if(has_random_time(job), row.mean_s)},
       {"note", note_on(row)}};
  for (const auto& [name, cell] : job.label_cells.cells) cells.cells[label_column(name)] = cell;
  for (const auto& [name, result] : results_of(row)) {
    cells += store::estimate_cells(result_column(name), stats::Estimate{0, result.interval});
    cells.cells[result_column(name)] = result.typical;
  }
  if (row.workers() > 1) return cells;
  for (const Column& column : store::summary_table().columns) {
    if (column.type == Type::share || column.name.ends_with("speedup"))
      cells.cells.erase(column.name);
  }
  return cells;
}

}  // namespace boardbench::cli
