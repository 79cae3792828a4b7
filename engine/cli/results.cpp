#include "cli/results.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "run/rounds.hpp"
#include "run/verdicts.hpp"
#include "store/tables.hpp"

namespace boardbench::cli {
namespace {

using store::SummaryRow;

Columns summary_columns(std::initializer_list<std::string_view> names) {
  const Columns& all = store::summary_table().columns;
  Columns picked;
  for (const std::string_view name : names)
    picked.push_back(*std::ranges::find(all, name, &Column::name));
  return picked;
}

const Columns& setting_columns() {
  static const Columns columns =
      summary_columns({"isa", "device", "ranks", "threads", "scheduler", "grain", "platform"});
  return columns;
}

void append(Columns& columns, const Columns& more) {
  columns.insert(columns.end(), more.begin(), more.end());
}

Column interval_column(const std::string& of) {
  return {.name = of + " interval", .heading = "95% interval"};
}

Columns columns_for_people(const Workload& workload) {
  Columns columns{{"size"},
                  {.name = "method", .type = Type::text, .heading = workload.method_noun}};
  for (Column column : workload.job_columns) {
    if (column.heading.empty()) column.heading = column.name;
    column.name = "job " + column.name;
    columns.push_back(column);
  }
  append(columns, setting_columns());
  append(columns, workload.listed_columns);
  append(columns, summary_columns({"runs", "median_s"}));
  columns.push_back(interval_column("median_s"));
  append(columns, summary_columns({"mean_s", "speedup"}));
  columns.push_back(interval_column("speedup"));
  append(columns, summary_columns({"efficiency", "karp_flatt", "relative"}));
  columns.push_back(interval_column("relative"));
  columns.push_back({"note", Type::text});
  return columns;
}

/// Why runs are missing from the statistics.
std::string note_on(const SummaryRow& row) {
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
  if (furthest != nullptr && !row.job().workload->starts_programs) {
    notes.push_back(fmt::format("{}{} of {} tasks done", row.timeouts > 1 ? "at most " : "",
                                furthest->tasks_done, furthest->tasks));
  }
  return fmt::format("{}", fmt::join(notes, ", "));
}

Row estimate_cells(const std::string& name, const std::optional<stats::Estimate>& estimate,
                   Type type) {
  if (!estimate) return {};
  if (!estimate->interval) return {{name, estimate->value}};
  return {{name, estimate->value},
          {name + " interval", readable(estimate->interval->low, type) + " to " +
                                   readable(estimate->interval->high, type)}};
}

Row findings_of(const SummaryRow& row, const store::History& history) {
  const auto pass = history.passes.find(row.job().number);
  return row.job().summarise({row.runs, row.good_run(),
                              row.time ? std::optional(row.time->value) : std::nullopt,
                              pass != history.passes.end() ? &pass->second.tally : nullptr});
}

Row row_for_people(const SummaryRow& row, const store::History& history, bool is_baseline) {
  const Job& job = row.job();
  Row cells{{"size", job.size},
            {"method", job.label.at("method").empty() ? job.method : job.label.at("method")},
            {"platform", row.platform()},
            {"runs", only_if(row.runs.size() > 1, row.runs.size())},
            {"mean_s", only_if(job.random_time, row.mean_s)},
            {"note", note_on(row)}};
  for (const auto& [column, cell] : job.label.cells) cells.cells["job " + column] = cell;
  cells += store::setting_row(row.setting()) + findings_of(row, history) +
           estimate_cells("median_s", row.time, Type::seconds);
  if (row.karp_flatt) {
    cells += estimate_cells("speedup", row.speedup, Type::ratio) +
             Row{{"efficiency", row.efficiency}, {"karp_flatt", row.karp_flatt}};
  }
  if (row.baseline != &row) return cells + estimate_cells("relative", row.relative, Type::ratio);
  return cells + Row{{"relative", only_if(is_baseline && row.relative, 1)}};
}

std::string tables_for_people(const store::Summary& summary, const store::History& history,
                              Format format) {
  std::set<const SummaryRow*> baselines;
  for (const SummaryRow& row : summary) {
    if (row.baseline != &row) baselines.insert(row.baseline);
  }
  std::vector<const Workload*> workloads;
  std::map<const Workload*, Listing> listings;
  for (const SummaryRow& row : summary) {
    const Workload* workload = row.job().workload;
    if (!listings.contains(workload)) {
      workloads.push_back(workload);
      listings[workload].columns = columns_for_people(*workload);
    }
    listings[workload].rows.push_back(row_for_people(row, history, baselines.contains(&row)));
  }
  std::string text;
  for (const Workload* workload : workloads) {
    hide_constant_settings(listings[workload]);
    if (!text.empty()) text += '\n';
    text += render(listings[workload], format);
  }
  return text;
}

/// The summary's columns, then the answers, and then the jobs' parameters.
Listing listing_for_programs(const store::Summary& summary) {
  Listing listing{store::summary_table().columns};
  std::set<const Workload*> seen;
  for (const SummaryRow& row : summary) {
    const Job& job = row.job();
    const RunRecord& run = row.good_run() != nullptr ? *row.good_run() : *row.runs.front();
    listing.rows.push_back(job.parameters + run.detail + job.answer(run, 1) +
                           store::summary_row(row));
    if (!seen.insert(job.workload).second) continue;
    for (const Column& column : combine({job.workload->run_columns, job.workload->job_columns})) {
      if (std::ranges::count(listing.columns, column.name, &Column::name) > 0) continue;
      listing.columns.push_back(column);
    }
  }
  return listing;
}

Words notes_on(const store::Summary& summary, const store::History& history) {
  Words notes = run::name_best_choices(summary);
  if (const auto note = run::explain_last_round(summary, history)) notes.push_back(*note);
  if (const auto note = run::explain_missing_intervals(summary)) notes.push_back(*note);
  if (!summary.empty() && &summary.front().job() == &summary.back().job()) {
    const RunRecord* good = summary.front().good_run();
    const std::string footnote = good != nullptr ? summary.front().job().footnote(good->tally) : "";
    if (!footnote.empty()) notes.insert(notes.begin(), footnote);
  }
  return notes;
}

}  // namespace

void print_results(const store::Summary& summary, const store::History& history, Format format) {
  if (is_for_people(format)) {
    print(tables_for_people(summary, history, format));
  } else {
    print(format == Format::csv ? render(listing_for_programs(summary), format)
                                : as_benchmark_json(summary));
  }
  print_notes(notes_on(summary, history), format);
}

Listing list_runs(const plan::Plan& plan) {
  Listing listing{{{"run"}, {"job"}, {"work", Type::text}}};
  append(listing.columns, setting_columns());
  append(listing.columns,
         {{"repeat"}, {"warm-ups"}, {"command", Type::text}, {"note", Type::text}});
  for (std::size_t run = 0; run < plan.runs.size(); ++run) {
    const plan::Series& series = plan.series_of(run);
    const int repeat = plan.runs[run].repeat;
    const bool may_go_on = series.auto_repeat && repeat == plan::AutoRepeat::fewest_rounds;
    if (series.auto_repeat && repeat > plan::AutoRepeat::fewest_rounds) continue;
    listing.rows.push_back(
        store::setting_row(series.setting) +
        Row{{"run", run + 1},
            {"job", series.job->number},
            {"work", series.job->description},
            {"repeat", repeat},
            {"warm-ups", only_if(repeat == 1 && series.warmups > 0, series.warmups)},
            {"command", series.job->parameters.at("command")},
            {"note", may_go_on ? "and more rounds as needed" : ""}});
  }
  hide_constant_settings(listing);
  return listing;
}

void hide_constant_settings(Listing& listing) {
  const Row usual{{"device", cpu_device}, {"ranks", 1}, {"scheduler", "steal"}, {"platform", 1}};
  std::erase_if(listing.columns, [&](const Column& column) {
    return usual.cells.contains(column.name) &&
           std::ranges::all_of(listing.rows, [&](const Row& row) {
             return row.at(column.name).empty() || row.at(column.name) == usual.at(column.name);
           });
  });
}

}  // namespace boardbench::cli
