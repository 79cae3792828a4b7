#include "analysis/tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "analysis/agreement.hpp"

namespace boardbench::analysis {
namespace {

using enum Type;

/// The column, and those of its interval.
Columns with_interval(const Column& column) {
  return {column,
          {column.name + "_low", column.type, "The low end of the interval", column.since},
          {column.name + "_high", column.type, "The high end of the interval", column.since}};
}

Columns time_figures() {
  return combine(
      {{{"runs", integer, "The runs that are `ok` and `measured`"},
        {"timeouts", integer, "The runs that timed out"},
        {"median_s", seconds, "The median of `time_s`; empty if any run was unsolved or timed out",
         1, "median"},
        {"ci_low_s", seconds, "The low end of the median's 95% interval"},
        {"ci_high_s", seconds, "The high end of the median's 95% interval"},
        {"speedup", ratio, "The time on one thread over this one", 1, "speed-up"},
        {"efficiency", share, "The speed-up for each worker"},
        {"karp_flatt", ratio, "The serial fraction that would explain the speed-up", 1,
         "Karp-Flatt"},
        {"mean_s", seconds, "The mean of `time_s`; empty where the median is", 1, "mean"}},
       with_interval({"speedup", ratio, "", 2}),
       with_interval({"relative", ratio,
                      "The time for each success, over the first method's in that setting", 2}),
       {{"relative_to", integer, "The job of that first method", 2},
        {"status", text, "The worst status of the runs", 2}}});
}

Columns scaling_figures() {
  return combine(
      {{series_column(),
        {"relative_series", integer, "The series of that first method", 3},
        {"scaling", text, "`strong` or `weak`", 3},
        {"nodes", integer, "The work of a run, in its workload's own measure", 3},
        {"nodes_per_s", rate, "The nodes over the median time", 3, "nodes/s"}},
       with_interval({"load_balance", share, "The mean worker's time in tasks over the busiest's",
                      3, "balance"}),
       with_interval({"scheduling_efficiency", share,
                      "The busiest worker's share of the run, over that on one worker", 3,
                      "scheduling"}),
       with_interval({"work_scaling", share, "The time in tasks on one worker over that here", 3,
                      "work scaling"}),
       with_interval({"weak_efficiency", share,
                      "With `--weak`: the time on one worker over this one", 3, "weak efficiency"}),
       with_interval({"scaled_speedup", ratio, "The weak efficiency times the workers", 3,
                      "scaled speed-up"}),
       with_interval({"utilisation", share,
                      "Load balance times scheduling efficiency; for a command, from CPU time", 3}),
       with_interval({"efficiency", share, "", 3}),
       {{"speedup_ceiling", ratio,
         "The most that the longest task, the serial part and a search's start-up allow", 3,
         "ceiling"},
        {"lost_to", text, "The main cause of a loss of efficiency that is beyond the noise", 3,
         "lost to"},
        {"diagnosis", text, "That loss, its cause and its cure, in words", 3},
        {"question", text, "What the job answers; only answers to one question are compared", 3},
        {"compared_answer", text, "What must agree with the question's other variants", 4}}});
}

Columns machine_figures() {
  return combine(
      {with_interval({"core_share", share,
                      "The share of the time with a core, over that on one worker", 4,
                      "core share"}),
       with_interval({"cpu_scaling", share, "The work scaling without the waits for a core", 4,
                      "CPU scaling"}),
       {{"disturbed", integer,
         "1 if its runs, or those on one worker, typically waited for a core for over a twentieth "
         "of their time",
         4},
        {"oversubscribed", integer, "1 if its workers outnumber the cores", 4},
        {"overcommitted", integer,
         "1 if a run of the program, here or on one worker, used more CPUs than it had threads", 4},
        {"pinned", integer, "1 if its workers were pinned", 4}}});
}

Row scaling_cells(const SummaryRow& row) {
  const Scaling& scaling = row.scaling;
  Row cells = estimate_cells(row.is_weak() ? "scaled_speedup" : "speedup", scaling.speedup) +
              estimate_cells(row.is_weak() ? "weak_efficiency" : "efficiency", row.efficiency()) +
              estimate_cells("load_balance", scaling.load_balance) +
              estimate_cells("scheduling_efficiency", scaling.scheduling) +
              estimate_cells("work_scaling", scaling.work_scaling) +
              estimate_cells("core_share", scaling.core_share) +
              estimate_cells("cpu_scaling", scaling.cpu_scaling) +
              estimate_cells("utilisation", scaling.utilisation) +
              Row{{"scaling", row.is_weak() ? "weak" : "strong"},
                  {"speedup_ceiling", row.ceiling()},
                  {"disturbed", row.disturbed},
                  {"oversubscribed", row.is_oversubscribed()},
                  {"overcommitted", row.overcommitted},
                  {"pinned", row.series->setting.pin}};
  if (scaling.speedup && row.workers() > 1 && !row.is_weak()) {
    cells += {{"karp_flatt", karp_flatt(scaling.speedup->value, row.workers())}};
  }
  if (const auto& diagnosis = row.diagnosis) {
    cells += {{"lost_to", diagnosis->cause}, {"diagnosis", diagnosis->sentence}};
  }
  return cells;
}

}  // namespace

const Table& summary_table() {
  static const Table table{"summary.csv",
                           combine({job_identity_columns(), setting_columns(), time_figures(),
                                    scaling_figures(), machine_figures()})};
  return table;
}

const Table& ranking_table() {
  static const Table table = [] {
    Columns columns =
        pick(summary_table().columns, {"question", "ranks", "threads", "series", "job", "method"});
    for (const Columns& more :
         {Columns{
              {"setting", text, "What else sets the series apart in its ranking"},
              {"place", integer, "From 1, and shared by ties; empty for one that is not ranked"},
              {"baseline", integer, "The series that `ratio` is against"}},
          with_interval({"ratio", ratio,
                         "The time for each success over the baseline's; for a set, the geometric "
                         "mean over its problems"}),
          {{"verdict", text, "`best`, `tied`, `slower`, `undecided` or `disqualified`"},
           {"reason", text, "Why it is undecided, disqualified, or tied for a lower place"}},
          pick(summary_table().columns, {"platform"}),
          {{"seeds", integer, "How many seeds it ran under; empty if it is not random"},
           {"time_s", seconds, "The time for each success", 1, "time each"},
           {"successes", integer, "Those of all its measured runs"},
           {"problems", integer, "In the ranking of a whole set: the problems that it covers", 4},
           {"solved", integer, "Those in which at least half of its runs succeeded", 4},
           {"par2_s", seconds,
            "Its mean time, with twice the time limit for a run without a success", 4, "PAR2"},
           {"caveat", text, "Why its times may mislead, such as `disturbed`", 4}}}) {
      columns.insert(columns.end(), more.begin(), more.end());
    }
    return Table{"ranking.csv", columns};
  }();
  return table;
}

Row estimate_cells(const std::string& name, const std::optional<Estimate>& estimate) {
  if (!estimate) return {};
  if (!estimate->interval) return {{name, estimate->value}};
  return {{name, estimate->value},
          {name + "_low", estimate->interval->low},
          {name + "_high", estimate->interval->high}};
}

Row summary_row(const SummaryRow& row) {
  Row cells = job_identity_row(row.job()) + setting_row(row.setting) + scaling_cells(row) +
              estimate_cells("median_s", row.time) + estimate_cells("relative", row.relative);
  cells += {{"platform", only_if(row.platform > 0, row.platform)},
            {"runs", row.samples.size()},
            {"timeouts", row.timeouts},
            {"ci_low_s", cells.at("median_s_low")},
            {"ci_high_s", cells.at("median_s_high")},
            {"mean_s", row.mean_s},
            {"status", name_of(row.status)},
            {"series", row.number},
            {"question", row.job().question},
            {"compared_answer", list_some(answers_of(row))}};
  if (row.relative) {
    cells += {{"relative_to", row.first_method->job().number},
              {"relative_series", row.first_method->number}};
  }
  if (row.nodes) cells += {{"nodes", std::llround(*row.nodes)}};
  if (row.nodes && row.time) {
    cells += {{"nodes_per_s", *row.nodes / row.time->value}};
  }
  return cells;
}

Row ranking_row(const Ranking& ranking, const Standing& standing) {
  const Entrant& entrant = standing.entrant;
  const SummaryRow& first = entrant.first();
  std::uint64_t successes = 0;
  for (const SummaryRow* row : entrant.rows) {
    for (const auto& [round, sample] : row->samples) successes += sample.successes;
  }
  Row cells = job_identity_row(first.job()) + setting_row(first.setting) +
              estimate_cells("ratio", standing.ratio);
  cells += {{"question", ranking.question()},
            {"series", first.number},
            {"setting", standing.setting},
            {"place", standing.place},
            {"baseline", standing.ratio ? Cell(ranking.baseline->number) : Cell()},
            {"verdict", name_of(standing.verdict)},
            {"reason", standing.reason},
            {"platform", only_if(first.platform > 0, first.platform)},
            {"seeds", only_if(first.job().place.replicate.has_value(), entrant.seeds())},
            {"time_s", standing.place ? cost_of(entrant) : std::nullopt},
            {"successes", successes},
            {"caveat", fmt::format("{}", fmt::join(entrant.doubts(), ", "))}};
  if (const auto& score = entrant.score) {
    cells += {{"problems", score->problems}, {"solved", score->solved}, {"par2_s", score->par2_s}};
  }
  return cells;
}

}  // namespace boardbench::analysis
