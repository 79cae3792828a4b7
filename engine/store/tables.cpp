#include "store/tables.hpp"

#include <algorithm>
#include <set>

#include "core/csv.hpp"

namespace boardbench::store {
namespace {

using enum Type;

const Column job_column = job_identity_columns().front();
const Column run_column{"run", integer, "The run's number, from 1 in the order of running"};
const Columns outcome_columns{
    {"threads_used", integer, "The threads, over all ranks, that ran a task"},
    {"repeat", integer, "The run's round, from 1"},
    {"status", text,
     "`ok`, `partial` (a shard), `unsolved`, `timeout`, `failed` (a crash) or `wrong`"},
    {"timing", text, "`measured`, `resumed` (done in pieces), `suspended` or `merged`"},
    {"tasks", integer, "The number of tasks"},
    {"tasks_done", integer, "The tasks that finished"},
    {"wall_s", seconds, "Elapsed time; empty for a merged run"},
    {"cpu_s", seconds, "Processor time, over all threads and ranks"},
    series_column(),
    {"busy_s", seconds, "The workers' total time in tasks, for a run that is `measured`", 3},
    {"busiest_s", seconds, "The most of any one worker", 3},
    {"longest_task_s", seconds, "The time of the longest task", 3},
    {"serial_s", seconds, "The time that one thread took to split the job", 3},
    {"waited_s", seconds, "The workers' total wait for a core; empty if the system hides it", 4},
    {"time_s", seconds,
     "The time that statistics use: `wall_s`, the `--time-from` metric, or the limit after a "
     "timeout",
     4},
};

const Table parameters_table{"parameters.csv",
                             {job_column,
                              {"name", text, "The name of a `--param`, a metric or a result"},
                              {"value", text, "Its value"}}};
const Table results_table{"results.csv",
                          {run_column, parameters_table.columns[1], parameters_table.columns[2]}};

/// A line for each cell, after the number of its job or run.
std::string named_lines(std::uint64_t number, const Row& row) {
  std::string lines;
  for (const auto& [name, cell] : row.cells) Csv(lines).row(number, name, cell);
  return lines;
}

/// The table as a release of that format version has it.
Table in_version(Table table, int version) {
  std::erase_if(table.columns, [&](const Column& column) { return column.since > version; });
  return table;
}

}  // namespace

Table jobs_table(Workloads workloads) {
  std::vector<Columns> parts{
      job_identity_columns(),
      {{"revision", integer, "The method's revision, raised whenever its tasks' results change"}}};
  for (const Workload* workload : workloads) parts.push_back(workload->job_columns);
  return {std::string(jobs_file), combine(parts)};
}

Table runs_table(const Workload& workload) {
  return {workload.name + "_runs.csv", combine({{run_column},
                                                pick(job_identity_columns(), {"job", "size"}),
                                                setting_columns(),
                                                outcome_columns,
                                                workload.run_columns})};
}

std::vector<Table> all_tables(Workloads workloads) {
  std::vector<Table> tables{jobs_table(workloads), tasks_table(), parameters_table, results_table};
  for (const Workload* workload : workloads) {
    tables.push_back(runs_table(*workload));
    for (const Table* table : workload->tables) tables.push_back(*table);
  }
  return tables;
}

std::vector<const Table*> logged_tables(const plan::Plan& plan) {
  std::vector<const Table*> tables;
  const auto add = [&](const Table* table) {
    if (table != nullptr && std::ranges::count(tables, table) == 0) tables.push_back(table);
  };
  for (const auto& job : plan.jobs) {
    add(job->detail_table);
    std::ranges::for_each(job->parts.pass.tables, add);
  }
  return tables;
}

std::map<std::string, std::string> derived_tables(const plan::Plan& plan,
                                                  const plan::History& history, int version) {
  std::map<std::string, std::string> texts;
  const auto add = [&](const Table& table, std::string_view rows) {
    std::string& whole = texts[table.file];
    if (whole.empty()) whole = csv_header(table.columns);
    whole += rows;
  };
  const Table jobs = in_version(jobs_table(plan.workloads), version);
  std::map<const Workload*, Table> run_tables;
  for (const Workload* workload : plan.workloads) {
    run_tables[workload] = in_version(runs_table(*workload), version);
  }

  for (const auto& job : plan.jobs) {
    add(jobs, csv_line(jobs.columns, job_row(*job)));
    add(run_tables[job->place.workload], "");
    if (job->parts.breakdown) add(*job->parts.breakdown->table, "");
    if (!job->user_params.cells.empty()) {
      add(parameters_table, named_lines(job->number, job->user_params));
    }
  }
  std::set<const Job*> answered;
  for (const auto& [run, record] : history.runs) {
    const Job& job = plan.job_of(run);
    const bool is_first_answer = record.status == Status::ok && answered.insert(&job).second;
    derive_rows(plan, run, record, run_tables[job.place.workload], is_first_answer, add);
  }
  return texts;
}

void derive_rows(const plan::Plan& plan, std::size_t run, const RunRecord& record,
                 const Table& runs, bool is_first_answer,
                 const std::function<void(const Table&, std::string_view)>& add) {
  const Job& job = plan.job_of(run);
  add(runs, csv_line(runs.columns, run_row(plan, run, record)));
  const bool is_ok = record.status == Status::ok;
  if (const auto& breakdown = job.parts.breakdown; breakdown && is_ok && is_first_answer) {
    add(*breakdown->table, breakdown->rows(record.tally));
  }
  const std::string results =
      named_lines(run + 1, is_ok ? job.yield_of(record).results : record.results);
  if (!results.empty()) add(results_table, results);
}

Row job_row(const Job& job) {
  return job_identity_row(job) + Row{{"revision", job.revision}} + job.job_cells;
}

Row run_row(const plan::Plan& plan, std::size_t run, const RunRecord& record) {
  const Job& job = plan.job_of(run);
  const int repeat = plan.runs[run].repeat;
  const auto if_loaded = [&](double time_s) { return only_if(record.load.busy_s > 0, time_s); };
  const Row outcome{
      {"run", run + 1},
      {"platform", only_if(record.platform > 0, record.platform)},
      {"threads_used", record.threads_used},
      {"repeat", repeat},
      {"status", name_of(record.status)},
      {"timing", name_of(record.timing)},
      {"tasks", record.tasks},
      {"tasks_done", record.tasks_done},
      {"wall_s", only_if(record.timing != Timing::merged, record.wall_s)},
      {"cpu_s", record.cpu_s},
      {"series", plan.runs[run].series + 1},
      {"busy_s", if_loaded(record.load.busy_s)},
      {"busiest_s", if_loaded(record.load.busiest_s)},
      {"longest_task_s", if_loaded(record.load.longest_s)},
      {"serial_s", if_loaded(record.load.serial_s)},
      {"waited_s", record.waiting ? Cell(to_nanosecond(record.waiting->certain_s())) : Cell()},
      {"startup_s", record.startup_s},
      {"time_s", only_if(record.timing != Timing::merged, record.time_s())}};
  return job_identity_row(job) + setting_row(record.setting) + outcome + record.detail +
         job.answer(record, repeat);
}

std::string task_rows(const plan::Plan& plan, std::size_t run,
                      const std::vector<exec::TimeSlice>& timeline) {
  std::string rows;
  for (const exec::TimeSlice& slice : timeline) {
    Csv(rows).row(run + 1, plan.share().task(slice.first_task), slice.tasks, slice.rank,
                  slice.worker, to_nanosecond(slice.start_s), to_nanosecond(slice.end_s));
  }
  return rows;
}

}  // namespace boardbench::store
