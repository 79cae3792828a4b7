#include "cli/output/cells.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "analysis/tables.hpp"
#include "cli/output/listing.hpp"
#include "core/workload.hpp"

namespace boardbench::cli {
namespace {

using analysis::Entrant;
using analysis::SummaryRow;

Row findings_of(const SummaryRow& row, const plan::History& history) {
  if (row.runs.empty()) return {};
  const auto pass = history.passes.find(row.job().number);
  return row.job().summarise({row.runs, row.good_run(),
                              row.time ? std::optional(row.time->value) : std::nullopt,
                              pass != history.passes.end() ? &pass->second.tally : nullptr});
}

struct NamedResult {
  Cell typical;
  std::optional<analysis::Interval> interval{};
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
    for (const Cell& cell : all) {
      if (const auto number = cell.number()) numbers.push_back(*number);
    }
    if (numbers.size() < all.size()) {
      results.erase(name);  // Texts that differ have no median.
      continue;
    }
    const analysis::Estimate median = analysis::estimate_median(numbers, row.tail());
    results[name] = {median.value, median.interval};
  }
  return results;
}

}  // namespace

std::string label_column(const std::string& name) { return "label " + name; }
std::string result_column(const std::string& name) { return "result " + name; }

std::string note_on(const Entrant& entrant) {
  std::vector<const RunRecord*> runs;
  for (const SummaryRow* row : entrant.rows)
    runs.insert(runs.end(), row->runs.begin(), row->runs.end());
  if (runs.empty()) return "dropped";
  std::map<std::string_view, int> counts;
  const RunRecord* furthest = nullptr;
  for (const RunRecord* run : runs) {
    if (run->status != Status::ok) ++counts[name_of(run->status)];
    if (run->timing != Timing::measured) ++counts[name_of(run->timing)];
    if (run->status == Status::timeout && (!furthest || run->tasks_done > furthest->tasks_done)) {
      furthest = run;
    }
  }
  Words notes = entrant.doubts();
  for (const auto& [what, count] : counts) {
    notes.push_back(runs.size() == 1 ? std::string(what) : fmt::format("{} {}", count, what));
  }
  if (furthest != nullptr && furthest->tasks > 1) {
    notes.push_back(fmt::format("{}{} of {} tasks done",
                                counts[name_of(Status::timeout)] > 1 ? "at most " : "",
                                furthest->tasks_done, furthest->tasks));
  }
  return fmt::format("{}", fmt::join(notes, ", "));
}

Row named_results(const SummaryRow& row) {
  Row cells;
  for (const auto& [name, result] : results_of(row)) cells.cells[name] = result.typical;
  return cells;
}

Row cells_for_programs(const SummaryRow& row) {
  if (row.runs.empty()) return row.job().job_cells + analysis::summary_row(row);
  const RunRecord& run = row.good_run() != nullptr ? *row.good_run() : *row.runs.front();
  return row.job().job_cells + run.detail + row.job().answer(run, 1) + analysis::summary_row(row);
}

Row cells_for_people(const SummaryRow& row, const plan::History& history) {
  const Job& job = row.job();
  Row cells = cells_for_programs(row);
  for (const Column& column : job.place.workload->listed_columns) cells.cells.erase(column.name);
  cells += findings_of(row, history);
  cells +=
      {{"method", job.label_cells.at("method").empty() ? job.method : job.label_cells.at("method")},
       {"runs", only_if(row.runs.size() > 1, row.runs.size())},
       {"mean_s", only_if(has_random_time(job), row.mean_s)}};
  for (const auto& [name, cell] : job.label_cells.cells) cells.cells[label_column(name)] = cell;
  for (const auto& [name, result] : results_of(row)) {
    cells += analysis::estimate_cells(result_column(name), analysis::Estimate{0, result.interval});
    cells.cells[result_column(name)] = result.typical;
  }
  if (row.workers() > 1) return cells;
  for (const Column& column : analysis::summary_table().columns) {
    if (column.type == Type::share || column.name.ends_with("speedup"))
      cells.cells.erase(column.name);
  }
  return cells;
}

Row pooled(const std::vector<Row>& seeds) {
  Row row = seeds.front();
  for (const std::string& name : differing_columns(seeds)) {
    std::vector<double> figures;
    bool are_whole = true;
    for (const Row& seed : seeds) {
      if (const auto figure = seed.at(name).number()) figures.push_back(*figure);
      are_whole = are_whole && !std::holds_alternative<double>(seed.at(name).value);
    }
    // A median of only the seeds that have a figure, such as those that succeeded, would flatter.
    const bool is_interval = name.ends_with("_low") || name.ends_with("_high");
    if (figures.size() < seeds.size() || is_interval || name == label_column("seed")) {
      row.cells.erase(name);
    } else if (const double middle = analysis::median(figures); are_whole) {
      row.cells[name] = std::llround(middle);
    } else {
      row.cells[name] = middle;
    }
  }
  return row + Row{{"seeds", seeds.size()}};
}

}  // namespace boardbench::cli
