#include "core/job.hpp"

#include <fmt/format.h>

#include "core/workload.hpp"

namespace boardbench {

Yield Job::yield_of(const RunRecord& run) const {
  return {.successes = tries,
          .nodes = run.results.at("nodes").number(),
          .results = run.results,
          .answer = run.answer};
}

Row Job::summarise(const Findings& findings) const {
  return findings.good != nullptr ? answer(*findings.good, 1) : Row{};
}

const TaskJob* Job::as_tasks() const { return dynamic_cast<const TaskJob*>(this); }

bool Job::follows(const Axis& axis, const Setting& setting) const {
  if (fixed_axes.cells.contains(axis.name())) return false;
  switch (axis.needs) {
    case Axis::Needs::cpu:
      return setting.on_cpu();
    case Axis::Needs::tasks:
      return as_tasks() != nullptr;
    case Axis::Needs::device:
      return parts.open_device != nullptr;
    default:
      return true;
  }
}

TaskJob::TaskJob() { detail_table = &tasks_table(); }

std::optional<std::string> TaskJob::disagreement(const Tally& tally, const Tally& earlier) const {
  if (tally == earlier) return std::nullopt;
  return "it disagrees with an earlier run of the job";
}

const Table& tasks_table() {
  using enum Type;
  static const Table table{"tasks.csv",
                           {{"run", integer, "The run's number, from 1 in the order of running"},
                            {"task", integer, "The first of the row's tasks"},
                            {"tasks", integer, "How many tasks the worker ran one after another"},
                            {"rank", integer, "The worker's MPI rank, from 0"},
                            {"worker", integer, "The thread within its rank, from 0"},
                            {"start_s", seconds, "When the first began, from the run's start"},
                            {"end_s", seconds, "When the last ended"}}};
  return table;
}

Columns job_identity_columns() {
  return {{"job", Type::integer, "The job's number, from 1 in plan order"},
          {"workload", Type::text, "The command or config block that made the job"},
          {"size", Type::integer, "The side of the board or grid"},
          {"method", Type::text, "The kernel, the strategy, or a command's name"}};
}

Columns setting_columns() {
  Columns columns = axis_columns();
  columns.push_back({"platform", Type::integer,
                     "The build and processor, from 1 in the manifest's `platforms`", 2});
  return columns;
}

Column series_column() {
  return {"series", Type::integer, "The number of the job and setting, from 1 in plan order", 3};
}

Row job_identity_row(const Job& job) {
  return {{"job", job.number},
          {"workload", job.place.workload->name},
          {"size", job.size},
          {"method", job.method}};
}

bool has_random_time(const Job& job) {
  const auto* self_timed = dynamic_cast<const SelfTimedJob*>(&job);
  return self_timed != nullptr && self_timed->random_time;
}

}  // namespace boardbench
