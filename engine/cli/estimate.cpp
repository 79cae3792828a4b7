// `--estimate`: prints what each job of a plan would cost.
#include "run/estimate.hpp"

#include <fmt/ranges.h>

#include "cli/commands.hpp"
#include "cli/interrupts.hpp"
#include "cli/output/progress.hpp"
#include "cli/output/terminal.hpp"
#include "core/system/log.hpp"
#include "run/forecast.hpp"
#include "run/runner.hpp"
#include "store/tables.hpp"

namespace boardbench::cli {
namespace {

Columns columns_for(Format format) {
  using enum Type;
  Columns job{{"job"}, {"workload", text}, {"size"}, {"method", text}, {"work", text}};
  if (is_for_people(format)) job = pick(job, {"work"});
  return combine({job,
                  planned_axes(),
                  {{"tasks"},
                   {"sampled"},
                   {.name = "cpu_s", .type = seconds, .heading = "CPU time"},
                   {.name = "cpu_low_s", .type = seconds, .heading = "from"},
                   {.name = "cpu_high_s", .type = seconds, .heading = "to"},
                   {.name = "wall_s", .type = seconds, .heading = "wall time"},
                   {.name = "peak_memory_bytes", .type = bytes, .heading = "memory"},
                   {"shards"},
                   {"note", text}}});
}

std::string note_on(const run::Cost& cost) {
  constexpr double worth_naming = 0.05;
  Words notes;
  if (!cost.note.empty()) notes.push_back(cost.note);
  for (const auto& [part, seconds] :
       {std::pair("preparation", cost.preparation_s), std::pair("audit", cost.audit_s)}) {
    if (!cost.cpu_s || seconds <= worth_naming * cost.cpu_s->value) continue;
    notes.push_back(fmt::format("the {} takes {} of the CPU time", part, readable_time(seconds)));
  }
  return fmt::format("{}", fmt::join(notes, "; "));
}

void name_faster_ways(const std::vector<run::Cost>& costs) {
  std::set<std::string> cures;
  for (const run::Cost& cost : costs) {
    if (cost.wall_s > run::long_run_s)
      cures.insert(cost.series->job->as_tasks()->cure_for_long_runs);
  }
  cures.erase("");
  for (const std::string& cure : cures) log::info("{}", cure);
}

Row row_of(const run::Cost& cost, const exec::Cluster& cluster) {
  const Job& job = *cost.series->job;
  Row row = store::job_row(job) + setting_row(run::setting_on(cluster, *cost.series)) +
            Row{{"work", job.description}, {"note", note_on(cost)}};
  if (!cost.cpu_s) return row;
  if (const auto& interval = cost.cpu_s->interval) {
    row += {{"cpu_low_s", interval->low}, {"cpu_high_s", interval->high}};
  }
  return row + Row{{"tasks", cost.tasks},
                   {"sampled", cost.sampled},
                   {"cpu_s", cost.cpu_s->value},
                   {"wall_s", cost.wall_s},
                   {"peak_memory_bytes", cost.memory_bytes},
                   {"shards", cost.shards}};
}

}  // namespace

int estimate(const Arguments& arguments, const plan::Plan& plan, const exec::Cluster& cluster) {
  run::Devices devices;
  for (const plan::Series& series : plan.series) {
    run::check_isa(series.setting, cluster.machine);
    devices.of(series);
  }
  for (const std::string& warning : plan.warnings) log::warn("{}", warning);
  const std::stop_token interrupt = catch_interrupts();

  std::vector<run::Cost> costs;
  {
    Progress progress(plan, arguments.quiet());
    costs = run::estimate(plan, cluster, devices, interrupt, progress);
  }
  Listing listing{columns_for(arguments.format())};
  for (const run::Cost& cost : costs) listing.rows.push_back(row_of(cost, cluster));
  if (is_for_people(arguments.format())) hide_usual_settings(listing);
  print(render(listing, arguments.format()));
  log::info("each time is that of one run, on this processor, if every thread has a core");
  name_faster_ways(costs);
  return interrupt_status();
}

}  // namespace boardbench::cli
