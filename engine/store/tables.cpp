#include "store/tables.hpp"

#include <algorithm>
#include <set>

#include "core/csv.hpp"

namespace boardbench::store {
namespace {

using enum Type;

const Column job_column{"job", integer, "The job's number, from 1 in plan order"};
const Column run_column{"run", integer, "The run's number, from 1 in the order of running"};
const Column size_column{"size", integer, "The side of the board or grid"};

const Columns job_identity{
    job_column,
    {"workload", text, "The command or config block that made the job"},
    size_column,
    {"method", text, "The kernel, the strategy, or a command's name"},
};

const Columns setting_columns{
    {"isa", text, "The instruction set; empty for a command or a device"},
    {"ranks", integer, "The MPI ranks that took part"},
    {"threads", integer, "The threads of each rank"},
    {"scheduler", text, "`static`, `queue` or `steal`; empty for a job that times itself", 2},
    {"grain", integer, "The tasks that a thread takes on at once; empty if automatic", 2},
    {"device", text, "`cpu`, or the device's own name", 2},
    {"platform", integer, "The build and processor, from 1 in the manifest's `platforms`", 2},
};

const Columns outcome_columns{
    {"threads_used", integer, "The threads, over all ranks, that ran a task"},
    {"repeat", integer, "The run's round, from 1"},
    {"status", text, "`ok`, `partial` (a shard), `timeout`, `failed` (a crash) or `wrong`"},
    {"timing", text, "`measured`, `resumed` (done in pieces), `suspended` or `merged`"},
    {"tasks", integer, "The number of tasks"},
    {"tasks_done", integer, "The tasks that finished"},
    {"wall_s", seconds, "Elapsed time; empty for a merged run"},
    {"cpu_s", seconds, "Processor time, over all threads and ranks"},
};

Row job_identity_row(const Job& job) {
  return {{"job", job.number},
          {"workload", job.workload->name},
          {"size", job.size},
          {"method", job.method}};
}

Row estimate_row(const std::optional<stats::Estimate>& estimate, const std::string& value,
                 const std::string& low, const std::string& high) {
  if (!estimate) return {};
  if (!estimate->interval) return {{value, estimate->value}};
  return {
      {value, estimate->value}, {low, estimate->interval->low}, {high, estimate->interval->high}};
}

/// The texts of tables, as one format version has them.
class TableTexts {
 public:
  explicit TableTexts(int version) : version_(version) {}

  void begin(Table table) {
    std::erase_if(table.columns, [&](const Column& column) { return column.since > version_; });
    texts.try_emplace(table.file, csv_header(table.columns));
    columns_.try_emplace(table.file, table.columns);
  }

  void add(const std::string& file, const Row& row) {
    texts[file] += csv_line(columns_[file], row);
  }

  std::map<std::string, std::string> texts;

 private:
  int version_;
  std::map<std::string, Columns> columns_;
};

}  // namespace

Table jobs_table(Workloads workloads) {
  std::vector<Columns> parts{
      job_identity,
      {{"revision", integer, "The method's revision, raised whenever its tasks' results change"}}};
  for (const Workload* workload : workloads) parts.push_back(workload->job_columns);
  return {std::string(jobs_file), combine(parts)};
}

Table runs_table(const Workload& workload) {
  return {workload.name + "_runs.csv", combine({{run_column, job_column, size_column},
                                                setting_columns,
                                                outcome_columns,
                                                workload.run_columns})};
}

const Table& tasks_table() {
  static const Table table{"tasks.csv",
                           {run_column,
                            {"task", integer, "The first of the row's tasks"},
                            {"tasks", integer, "How many tasks the worker ran one after another"},
                            {"rank", integer, "The worker's MPI rank, from 0"},
                            {"worker", integer, "The thread within its rank, from 0"},
                            {"start_s", seconds, "When the first began, from the run's start"},
                            {"end_s", seconds, "When the last ended"}}};
  return table;
}

const Table& summary_table() {
  static const Table table{
      "summary.csv",
      combine(
          {job_identity,
           setting_columns,
           {{"runs", integer, "The runs that are `ok` and `measured`"},
            {"timeouts", integer, "The runs that timed out"},
            {"median_s", seconds, "The median of `wall_s`; empty after any timeout", 1, "median"},
            {"ci_low_s", seconds, "The low end of the median's 95% interval"},
            {"ci_high_s", seconds, "The high end of the median's 95% interval"},
            {"speedup", ratio, "The time on one thread over this one", 1, "speed-up"},
            {"efficiency", ratio, "The speed-up for each worker"},
            {"karp_flatt", ratio, "The serial fraction that would explain the speed-up", 1,
             "Karp-Flatt"},
            {"mean_s", seconds, "The mean of `wall_s`; empty after any timeout", 1, "mean"},
            {"speedup_low", ratio, "The low end of the speed-up's 95% interval", 2},
            {"speedup_high", ratio, "The high end of the speed-up's 95% interval", 2},
            {"relative", ratio, "This time over the first method's at that size and setting", 2},
            {"relative_low", ratio, "The low end of the 95% interval of `relative`", 2},
            {"relative_high", ratio, "The high end of the 95% interval of `relative`", 2},
            {"relative_to", integer, "The job of that first method", 2},
            {"status", text, "The worst status of the runs", 2}}})};
  return table;
}

const Table& warnings_table() {
  static const Table table{"warnings.csv",
                           {{"kind", text, "The kind of warning"},
                            job_column,
                            run_column,
                            {"message", text, "The warning and its remedy"}}};
  return table;
}

std::vector<Table> all_tables(Workloads workloads) {
  std::vector<Table> tables{jobs_table(workloads), summary_table(), warnings_table(),
                            tasks_table()};
  for (const Workload* workload : workloads) {
    tables.push_back(runs_table(*workload));
    for (const Table* table : workload->tables) tables.push_back(*table);
  }
  return tables;
}

const Table* detail_table_of(const Job& job) {
  return job.times_itself ? job.detail_table : &tasks_table();
}

std::vector<const Table*> logged_tables(const plan::Plan& plan) {
  std::vector<const Table*> tables;
  const auto add = [&](const Table* table) {
    if (table != nullptr && std::ranges::count(tables, table) == 0) tables.push_back(table);
  };
  for (const auto& job : plan.jobs) {
    add(detail_table_of(*job));
    std::ranges::for_each(job->pass_tables, add);
  }
  return tables;
}

std::map<std::string, std::string> derived_tables(const plan::Plan& plan, const History& history,
                                                  int version) {
  TableTexts tables(version);
  tables.begin(jobs_table(plan.workloads));
  std::map<const Workload*, std::string> run_files;
  for (const auto& job : plan.jobs) {
    tables.add(std::string(jobs_file), job_row(*job));
    if (job->answer_table != nullptr) tables.begin(*job->answer_table);
    if (run_files.contains(job->workload)) continue;
    const Table runs = runs_table(*job->workload);
    run_files[job->workload] = runs.file;
    tables.begin(runs);
  }

  std::set<const Job*> answered;
  for (const auto& [run, record] : history.runs) {
    const Job& job = plan.job_of(run);
    tables.add(run_files[job.workload], run_row(plan, run, record));
    if (job.answer_table && record.status == Status::ok && answered.insert(&job).second) {
      tables.texts[job.answer_table->file] += job.answer_rows(record.tally);
    }
  }
  return tables.texts;
}

Row job_row(const Job& job) {
  return job_identity_row(job) + Row{{"revision", job.revision}} + job.parameters;
}

Row setting_row(const Setting& setting) {
  return {{"isa", setting.isa},
          {"ranks", only_if(setting.ranks > 0, setting.ranks)},
          {"threads", only_if(setting.threads > 0, setting.threads)},
          {"scheduler", setting.scheduler},
          {"grain", only_if(setting.grain > 0, setting.grain)},
          {"device", setting.device}};
}

Row run_row(const plan::Plan& plan, std::size_t run, const RunRecord& record) {
  const Job& job = plan.job_of(run);
  const int repeat = plan.runs[run].repeat;
  const Row outcome{{"run", run + 1},
                    {"platform", only_if(record.platform > 0, record.platform)},
                    {"threads_used", record.threads_used},
                    {"repeat", repeat},
                    {"status", name_of(record.status)},
                    {"timing", name_of(record.timing)},
                    {"tasks", record.tasks},
                    {"tasks_done", record.tasks_done},
                    {"wall_s", only_if(record.timing != Timing::merged, record.wall_s)},
                    {"cpu_s", record.cpu_s}};
  return job_identity_row(job) + setting_row(record.setting) + outcome + record.detail +
         job.answer(record, repeat);
}

Row summary_row(const SummaryRow& row) {
  const Row figures{{"platform", only_if(row.platform() > 0, row.platform())},
                    {"runs", row.times.size()},
                    {"timeouts", row.timeouts},
                    {"efficiency", row.efficiency},
                    {"karp_flatt", row.karp_flatt},
                    {"mean_s", row.mean_s},
                    {"relative_to", row.relative ? Cell(row.baseline->job().number) : Cell()},
                    {"status", name_of(row.status)}};
  return job_identity_row(row.job()) + setting_row(row.setting()) + figures +
         estimate_row(row.time, "median_s", "ci_low_s", "ci_high_s") +
         estimate_row(row.speedup, "speedup", "speedup_low", "speedup_high") +
         estimate_row(row.relative, "relative", "relative_low", "relative_high");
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
