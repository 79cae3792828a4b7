#include "run/runner.hpp"

#include <algorithm>
#include <atomic>

#include "analysis/rounds.hpp"
#include "core/system/log.hpp"
#include "exec/threads/driver.hpp"
#include "run/timed_run.hpp"

namespace boardbench::run {
namespace {

bool can_go_further(const plan::Plan& plan, const plan::History& history, std::size_t run,
                    bool is_last_resort) {
  const plan::Series& series = plan.series_of(run);
  const RunRecord& record = history.runs.at(run);
  if (!is_unfinished_count(series, record)) return false;
  return record.status == Status::failed || !series.time_limit ||
         *series.time_limit > record.wall_s ||
         (is_last_resort && history.checkpoints.contains(run));
}

/// Called as each round ends. It tells the store if that was the last.
void decide_on_more_rounds(Sweep& sweep, int round) {
  const plan::History& history = sweep.store.history();
  const auto is_auto = [](const plan::Series& series) { return series.auto_repeat.has_value(); };
  if (history.last_round || std::ranges::none_of(sweep.plan.series, is_auto)) return;
  if (const auto ending = find_ending(analysis::summarise(sweep.plan, history), round)) {
    sweep.store.end_rounds(round, ending->limit);
  }
}

void do_rounds(Sweep& sweep) {
  const plan::Plan& plan = sweep.plan;
  const plan::History& history = sweep.store.history();
  const std::vector<std::size_t> runs = runs_to_do(plan, history);
  if (runs.empty()) return;
  const int platform = sweep.store.platform_of(sweep.machine());
  std::vector<bool> is_warm(plan.series.size());

  for (const std::size_t run : runs) {
    const auto [series, round] = plan.runs[run];
    if (history.is_wanted(plan, run)) {
      const Job& job = plan.job_of(run);
      if (!prepare(job, sweep.machine().usable_cores, sweep.interrupt, sweep.observer)) return;
      sweep.store.add_prepared_file(job);
      // A resumed run enters no statistic, so the warm-ups wait for the series' next run.
      if (!is_warm[series] && !history.checkpoints.contains(run)) {
        warm_up(sweep, run);
        is_warm[series] = true;
      }
      if (!measure(sweep, run, platform)) return;
      sweep.observer.finished(run, history.runs.at(run));
      sweep.refresh_conclusions();
    }
    const auto next = std::ranges::upper_bound(runs, run);
    if (next == runs.end() || plan.runs[*next].repeat > round) decide_on_more_rounds(sweep, round);
  }
}

/// Returns the entry that records its failures, and the earlier ones that it has made good.
plan::History clean_up(const Sweep& sweep) {
  plan::History entry;
  for (const auto& job : sweep.plan.jobs) {
    if (!job->parts.clean_up) continue;
    const bool is_owed = sweep.store.history().owes_cleanup(*job);
    if (is_owed) entry.cleaned.insert(job->number);
    const auto fault = job->parts.clean_up(is_owed);
    if (!fault) continue;
    const std::string message =
        fmt::format("job {} ({}): {}", job->number, job->description, *fault);
    log::error("{}", message);
    entry.warnings.insert({"cleanup", job->number, 0, message});
  }
  return entry;
}

}  // namespace

bool is_unfinished_count(const plan::Series& series, const RunRecord& record) {
  if (record.status == Status::failed) return series.job->as_tasks() != nullptr;
  return record.status == Status::timeout && series.carries_on;
}

std::vector<std::size_t> runs_to_do(const plan::Plan& plan, const plan::History& history) {
  std::vector<std::size_t> runs = history.missing_runs(plan);
  const bool none_missing = runs.empty();
  for (const auto& [run, record] : history.runs) {
    if (run < plan.runs.size() && can_go_further(plan, history, run, none_missing)) {
      runs.push_back(run);
    }
  }
  std::ranges::sort(runs);
  return runs;
}

bool prepare(const Job& job, int threads, const std::stop_token& stop, Observer& observer) {
  const std::unique_ptr<TaskList> tasks =
      job.parts.preparation ? job.parts.preparation->tasks() : nullptr;
  if (!tasks) return true;
  std::atomic<std::uint64_t> done = 0;
  exec::TaskQueue queue({{0, tasks->size()}});
  const auto count = [&](const exec::Batch& batch) { done += batch.size(); };
  const auto report = [&] {
    observer.working("preparing", job,
                     static_cast<double>(done) / static_cast<double>(tasks->size()));
  };
  exec::drive(*tasks, {threads, best_isa()}, queue, count, stop, {.tick = report});
  return !stop.stop_requested();
}

void do_runs(Sweep& sweep) {
  try {
    do_rounds(sweep);
  } catch (...) {
    std::ignore = clean_up(sweep);
    throw;
  }
  const plan::History entry = clean_up(sweep);
  if (!entry.warnings.empty() || !entry.cleaned.empty()) sweep.store.commit(entry);
}

}  // namespace boardbench::run
