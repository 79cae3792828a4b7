#include "run/estimate.hpp"

#include "cli/commands.hpp"
#include "cli/interrupts.hpp"
#include "cli/progress.hpp"
#include "cli/terminal.hpp"
#include "core/system/log.hpp"
#include "run/runner.hpp"
#include "store/tables.hpp"

namespace boardbench::cli {
namespace {

Columns columns_for(Format format) {
  using enum Type;
  const Columns job =
      is_for_people(format)
          ? Columns{{"work", text}}
          : Columns{{"job"}, {"workload", text}, {"size"}, {"method", text}, {"work", text}};
  Columns setting = axis_columns();
  for (Column& column : setting) column.since = 1;
  return combine({job,
                  setting,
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

Row row_of(const run::Cost& cost, const exec::Cluster& cluster) {
  const Job& job = *cost.series->job;
  Row row = store::job_row(job) + setting_row(run::setting_on(cluster, *cost.series)) +
            Row{{"work", job.description}, {"note", cost.note}};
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

  Listing listing{columns_for(arguments.format())};
  {
    Progress progress(plan, {}, {}, arguments.quiet());
    for (const run::Cost& cost : run::estimate(plan, cluster, devices, interrupt, progress)) {
      listing.rows.push_back(row_of(cost, cluster));
    }
  }
  if (is_for_people(arguments.format())) hide_usual_settings(listing);
  print(render(listing, arguments.format()));
  log::info("each time is that of one run, on this processor, if every thread has a core");
  return interrupt_status();
}

}  // namespace boardbench::cli
