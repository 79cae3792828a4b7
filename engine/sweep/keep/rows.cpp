#include "sweep/keep/rows.hpp"

#include <algorithm>

#include "results/csv.hpp"
#include "workloads/queens/kernels/answer.hpp"
#include "workloads/queens/kernels/published.hpp"

namespace boardbench::sweep {
namespace {

using results::Csv;
using results::only_if;
using results::to_nanosecond;

void add_sudoku_settings(Csv& csv, const Job& job) {
  static const SudokuWork none;
  const bool has = job.sudoku() != nullptr;
  const SudokuWork& work = has ? *job.sudoku() : none;
  const sudoku::Search& search = work.job;
  csv.add(only_if(has, search.seed), only_if(has, work.fresh_seed),
          only_if(has && !work.race, search.restarts), only_if(has, search.max_steps),
          only_if(has, work.instance), only_if(has, work.puzzles), work.givens,
          only_if(has, name_of(search.policy)),
          only_if(search.policy != sudoku::Policy::none, search.policy_steps),
          only_if(has, work.race));
  for (const sudoku::Parameter& parameter : sudoku::parameters()) {
    csv.add(only_if(has && parameter.strategy == job.method(), search.parameters.*parameter.value));
  }
}

void add_queens_results(Csv& csv, const queens::Problem& job, const RunRecord& record) {
  const bool ok = record.status == Status::ok;
  const queens::Answer answer = queens::read_answer(job, record.tally);
  csv.add(only_if(ok, answer.solutions), only_if(ok, answer.distinct),
          queens::published_total(job.size).has_value());
}

void add_sudoku_results(Csv& csv, const SudokuWork& work, int repeat, const RunRecord& record,
                        const std::vector<RaceResult>& races) {
  const bool ok = record.status == Status::ok;
  const sudoku::Totals totals = sudoku::read_totals(record.tally);
  csv.add(work.instance, work.race ? race_seed(work, repeat) : work.job.seed,
          work.race ? work.puzzles * record.threads : work.all_restarts(),
          only_if(ok, totals.solved), only_if(ok, totals.unsolvable), only_if(ok, totals.steps),
          only_if(ok && !work.race, checksum_text(record.tally)),
          ok && races.size() == 1 ? races.front().winner : std::nullopt);
}

}  // namespace

std::string jobs_table(const Plan& plan) {
  std::string text =
      "job,workload,size,method,revision,split_depth,distinct,seed,fresh_seed,restarts,max_steps,"
      "instance,puzzles,givens,policy,policy_steps,race,";
  Csv csv(text);
  for (const sudoku::Parameter& parameter : sudoku::parameters()) {
    std::string column(parameter.name);
    std::ranges::replace(column, '-', '_');
    csv.add(column);
  }
  csv.end_row();
  for (const Job& job : plan.jobs) {
    const queens::Problem board = job.queens() ? *job.queens() : queens::Problem{};
    csv.add(job.number, name_of(job.workload()), job.size(), job.method(), job.revision(),
            only_if(board.split_depth > 0, board.split_depth),
            only_if(job.queens() != nullptr, board.distinct));
    add_sudoku_settings(csv, job);
    csv.end_row();
  }
  return text;
}

std::string summary_table(const std::vector<SummaryRow>& rows) {
  std::string text =
      "job,workload,size,method,isa,ranks,threads,runs,timeouts,median_s,ci_low_s,ci_high_s,"
      "speedup,efficiency,karp_flatt,mean_s\n";
  for (const SummaryRow& row : rows) {
    const RunRecord& run = row.first();
    const Interval interval = row.interval.value_or(Interval{});
    Csv(text).row(row.job->number, name_of(row.job->workload()), row.job->size(), row.job->method(),
                  run.isa, only_if(run.ranks > 0, run.ranks), only_if(run.threads > 0, run.threads),
                  row.times.size(), row.timeouts, row.median_s,
                  only_if(row.interval.has_value(), interval.low),
                  only_if(row.interval.has_value(), interval.high), row.speedup, row.efficiency,
                  row.karp_flatt, row.mean_s);
  }
  return text;
}

std::string run_row(const Plan& plan, std::size_t run, const RunRecord& record,
                    const std::vector<RaceResult>& races) {
  const Job& job = plan.job_of(run);
  const int repeat = plan.runs[run].repeat;
  std::string text;
  Csv csv(text);
  csv.add(run + 1, job.number, job.size(), record.isa, only_if(record.ranks > 0, record.ranks),
          only_if(record.threads > 0, record.threads), record.threads_used, repeat,
          name_of(record.status), name_of(record.timing), record.tasks, record.tasks_done,
          only_if(record.timing != Timing::merged, record.wall_s), record.cpu_s, job.method());
  if (job.queens()) {
    add_queens_results(csv, *job.queens(), record);
  } else {
    add_sudoku_results(csv, *job.sudoku(), repeat, record, races);
  }
  csv.end_row();
  return text;
}

std::string task_rows(const Plan& plan, std::size_t run, const std::vector<driver::Stint>& stints) {
  const driver::Shard shard = plan.shard.value_or(driver::Shard{});
  std::string text;
  for (const driver::Stint& stint : stints) {
    Csv(text).row(run + 1, shard.task(stint.first_task), stint.tasks, stint.rank, stint.worker,
                  to_nanosecond(stint.start_s), to_nanosecond(stint.end_s));
  }
  return text;
}

std::string race_rows(const Plan& plan, std::size_t run, const std::vector<RaceResult>& races) {
  const Job& job = plan.job_of(run);
  const int repeat = plan.runs[run].repeat;
  std::string text;
  for (std::size_t puzzle = 0; puzzle < races.size(); ++puzzle) {
    const RaceResult& race = races[puzzle];
    Csv(text).row(run + 1, job.number, plan.setting_of(run).threads, repeat,
                  race_seed(*job.sudoku(), repeat), puzzle, job.sudoku()->line_of(puzzle),
                  name_of(race.outcome), race.winner, race.steps, to_nanosecond(race.seconds));
  }
  return text;
}

std::string first_row_rows(const Job& job, const Tally& tally) {
  std::string text;
  int column = 0;
  for (const std::uint64_t solutions : queens::read_answer(*job.queens(), tally).first_row) {
    Csv(text).row(job.number, job.size(), job.method(), ++column, solutions);
  }
  return text;
}

std::string checksum_text(const Tally& tally) {
  return fmt::format("h{:016x}", sudoku::read_totals(tally).checksum);
}

}  // namespace boardbench::sweep
