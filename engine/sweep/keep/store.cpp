#include "sweep/keep/store.hpp"

#include "core/error.hpp"
#include "sweep/keep/rows.hpp"
#include "sweep/log.hpp"
#include "workloads/sudoku/text/format.hpp"

namespace boardbench::sweep {
namespace {

std::vector<results::Table> tables_of(const Job& job) {
  if (job.queens()) return {results::queens_runs, results::queens_first_row, results::tasks};
  if (job.is_race()) return {results::sudoku_runs, results::sudoku_races};
  return {results::sudoku_runs, results::sudoku_restarts, results::sudoku_curves, results::tasks};
}

/// The journal does not cover this table, since the plan can always give it again.
void restore_jobs(const results::Folder& folder, const Plan& plan) {
  const std::filesystem::path path = folder.path() / results::jobs_file;
  const std::string whole = jobs_table(plan);
  if (results::length_of(path) == 0 || whole.starts_with(results::read_file(path))) {
    folder.replace(results::jobs_file, whole);
  }
}

}  // namespace

void set_up(results::Folder& folder, const Plan& plan, std::string_view manifest) {
  for (const PuzzleFile& file : plan.files) folder.replace(file.copy, file.text);
  folder.replace(results::jobs_file, jobs_table(plan));
  folder.replace(results::summary_file, summary_table({}));
  folder.replace(results::manifest_file, manifest);
}

Store::Store(const Plan& plan, results::Folder* folder) : plan_(plan), folder_(folder) {
  if (folder_ == nullptr) return;
  const results::Recovery recovery = folder_->roll_back();
  for (const std::string& loss : recovery.losses) log::warn("{}; that work is done again", loss);
  history_ = replay(recovery);
  if (history_.runs.size() > plan_.runs.size()) {
    throw InputError("{}: the journal belongs to another sweep", folder_->path().string());
  }
  for (std::size_t run = 0; run < history_.runs.size(); ++run) note_reference(run);
  restore_jobs(*folder_, plan_);
  begin_tables();
}

void Store::begin_tables() {
  for (const Job& job : plan_.jobs) {
    for (const results::Table& table : tables_of(job)) folder_->append(table, "");
  }
}

const RunRecord* Store::reference_run(const Job& job) const {
  const auto found = reference_runs_.find(job.number);
  if (found == reference_runs_.end()) return nullptr;
  const RunRecord& run = history_.runs[found->second];
  return run.revision == job.revision() && !job.is_race() ? &run : nullptr;
}

void Store::note_reference(std::size_t run) {
  const Status status = history_.runs[run].status;
  if (status == Status::ok || status == Status::partial) {
    reference_runs_[plan_.job_of(run).number] = run;
  }
}

void Store::add_run(const RunReport& report) {
  const std::size_t run = history_.runs.size();
  const Job& job = plan_.job_of(run);
  const RunRecord& record = report.record;
  if (folder_ != nullptr) {
    if (job.is_race()) {
      folder_->append(results::sudoku_races, race_rows(plan_, run, report.races));
    } else {
      folder_->append(results::tasks, task_rows(plan_, run, report.timeline));
    }
    if (job.queens() && record.status == Status::ok && !reference_runs_.contains(job.number)) {
      folder_->append(results::queens_first_row, first_row_rows(job, record.tally));
    }
    folder_->append(job.queens() ? results::queens_runs : results::sudoku_runs,
                    run_row(plan_, run, record, report.races));
    folder_->commit(to_payload(record));
  }
  history_.runs.push_back(record);
  history_.checkpoint.reset();
  note_reference(run);
  summary_is_stale_ = true;
  refresh_summary();
}

void Store::add_checkpoint(const Checkpoint& checkpoint) {
  if (folder_ != nullptr) folder_->checkpoint(to_payload(checkpoint));
}

void Store::add_rows(const results::Table& table, std::string_view rows) {
  folder_->append(table, rows);
}

void Store::add_pass(const PassRecord& pass) {
  folder_->commit(to_payload(pass));
  history_.passes[pass.job] = pass;
}

void Store::add_instances(const Job& job) {
  if (folder_ == nullptr || !job.sudoku() || !job.sudoku()->givens) return;
  const std::string name = fmt::format("{}/job-{}.txt", results::puzzles_folder, job.number);
  if (std::filesystem::exists(folder_->path() / name)) return;
  std::string text;
  for (const sudoku::Puzzle& puzzle : *job.sudoku()->generated) {
    text += sudoku::as_puzzle(puzzle.givens);
  }
  folder_->replace(name, text);
}

void Store::refresh_summary() {
  if (summary_is_stale_ && Clock::now() >= next_summary_) write_summary();
}

void Store::write_summary() {
  constexpr int rest_per_work = 20;
  if (folder_ == nullptr) return;
  const Clock::time_point began = Clock::now();
  folder_->replace(results::summary_file, summary_table(summarise(plan_, history_)));
  summary_is_stale_ = false;
  next_summary_ = Clock::now() + rest_per_work * (Clock::now() - began);
}

}  // namespace boardbench::sweep
