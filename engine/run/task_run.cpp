#include <chrono>
#include <future>

#include "core/csv.hpp"
#include "core/error.hpp"
#include "core/system/log.hpp"
#include "run/execution.hpp"
#include "run/fingerprints.hpp"
#include "run/forecast.hpp"
#include "run/timed_run.hpp"
#include "store/tables.hpp"

namespace boardbench::run {
namespace {

constexpr double checkpoint_interval_s = 2;
/// An interrupted run younger than this starts again: a measurement is worth more than its work.
constexpr double worth_keeping_s = 0.2;

class TaskRun {
 public:
  TaskRun(Sweep& sweep, std::size_t run)
      : sweep_(sweep),
        run_(run),
        series_(sweep.plan.series_of(run)),
        job_(*series_.job->as_tasks()),
        earlier_(earlier_pieces()) {}

  RunResult add_up(plan::History& entry) const {
    exec::Accumulator sum(earlier_.sum);
    const Elapsed elapsed = execute_with_checkpoints(sum);
    const plan::Checkpoint whole = checkpoint(sum.sum(), elapsed);
    if (elapsed.fault) return failure(sum, whole, elapsed, entry);
    if (whole.sum.done.size() == whole.tasks) refuse_changed_program(whole);
    const bool is_midway = whole.sum.done.size() > 0 && whole.sum.done.size() < whole.tasks;
    if (is_midway && series_.carries_on) entry.checkpoints[run_] = whole;

    RunResult result{record_of(sum, whole, elapsed), timeline_rows(sum)};
    judge(result);
    return result;
  }

 private:
  RunResult failure(const exec::Accumulator& sum, const plan::Checkpoint& whole,
                    const Elapsed& elapsed, plan::History& entry) const {
    RunResult result{record_of(sum, whole, elapsed), timeline_rows(sum), elapsed.fault->what()};
    result.record.status = Status::failed;
    if (is_spoilt(elapsed)) {
      result.record.tasks_done = 0;
    } else if (whole.sum.done.size() > 0) {
      entry.checkpoints[run_] = whole;
    }
    return result;
  }

  /// The work is kept, with its witnesses, which decide whether it can be resumed.
  void refuse_changed_program(const plan::Checkpoint& whole) const {
    const auto change = find_change_in_run(job_, whole.witnesses, sweep_.interrupt);
    if (!change) return;
    sweep_.store.add_checkpoint(run_, whole);
    throw InputError("{} changed while the sweep ran, so run {} is not recorded: {}{}",
                     job_.description, run_ + 1, *change,
                     sweep_.store.has_folder()
                         ? ". Undo the change and add --resume; or, if it alters no result, add "
                           "--resume --same-search"
                         : "");
  }

  static bool is_spoilt(const Elapsed& elapsed) {
    return elapsed.fault && elapsed.fault->earlier() == TaskFault::Earlier::suspect;
  }

  /// The earlier pieces of this run, if their tasks are still this job's tasks.
  [[nodiscard]] plan::Checkpoint earlier_pieces() const {
    const auto& checkpoints = sweep_.store.history().checkpoints;
    if (!checkpoints.contains(run_)) return {};
    const plan::Checkpoint& saved = checkpoints.at(run_);
    const std::uint64_t tasks = sweep_.plan.share().share_of(job_.split()->size());
    if (saved.revision != job_.revision || saved.tasks != tasks) {
      log::warn("run {} was begun by another revision of {}, so it starts again", run_ + 1,
                job_.method);
      return {};
    }
    log::info("run {} resumes with {} of its {} tasks done", run_ + 1, saved.sum.done.size(),
              tasks);
    return saved;
  }

  /// A resumed count gets the full time limit again. Other runs subtract the time already used.
  [[nodiscard]] std::optional<double> time_limit() const {
    if (!series_.time_limit || series_.carries_on) return series_.time_limit;
    return *series_.time_limit - earlier_.wall_s;
  }

  [[nodiscard]] RunProgress progress(std::uint64_t done, const Elapsed& elapsed) const {
    return progress_of({earlier_.sum.done.size(), earlier_.wall_s},
                       {done - earlier_.sum.done.size(), elapsed.times.wall_s}, elapsed.tasks,
                       elapsed.under_way);
  }

  [[nodiscard]] plan::Checkpoint checkpoint(const PartialSum& sum, const Elapsed& elapsed) const {
    Witnesses witnesses = earlier_.witnesses;
    keep_best(witnesses, elapsed.witnesses);
    return {job_.revision,
            elapsed.tasks,
            sum,
            earlier_.wall_s + elapsed.times.wall_s,
            earlier_.cpu_s + elapsed.times.cpu_s,
            progress(sum.done.size(), elapsed).left_s.value_or(0),
            witnesses};
  }

  Elapsed execute_with_checkpoints(exec::Accumulator& sum) const {
    std::uint64_t tasks_saved = earlier_.sum.done.size();
    double saved_at_s = 0;
    bool is_known_long = false;
    const auto save = [&](const Elapsed& elapsed) {
      const PartialSum so_far = sum.sum();
      saved_at_s = elapsed.times.wall_s;
      if (std::exchange(tasks_saved, so_far.done.size()) == so_far.done.size()) return;
      sweep_.store.add_checkpoint(run_, checkpoint(so_far, elapsed));
    };
    // The thread that ticks also serves the other ranks, so another one waits for the disk.
    std::future<void> writing;
    const auto tick = [&](const Elapsed& elapsed) {
      const RunProgress so_far = progress(sum.tasks_done(), elapsed);
      sweep_.observer.running(run_, so_far);
      if (writing.valid()) {
        if (writing.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
        writing.get();
      }
      if (is_long(so_far) && !std::exchange(is_known_long, true)) {
        writing = std::async(std::launch::async, [this] { sweep_.record_long_run(series_); });
      } else if (elapsed.times.wall_s - saved_at_s >= checkpoint_interval_s) {
        writing = std::async(std::launch::async, [&, elapsed] {
          save(elapsed);
          sweep_.refresh_conclusions();
        });
      }
    };
    const Elapsed elapsed = execute(sweep_, sweep_.plan.runs[run_].series, sum, time_limit(), tick);
    if (writing.valid()) writing.get();
    const bool is_worth_keeping = elapsed.times.wall_s >= worth_keeping_s && !is_spoilt(elapsed);
    if (sweep_.interrupted() && is_worth_keeping) save(elapsed);
    return elapsed;
  }

  [[nodiscard]] RunRecord record_of(const exec::Accumulator& sum, const plan::Checkpoint& whole,
                                    const Elapsed& elapsed) const {
    RunRecord record;
    record.threads_used = sum.threads_used();
    record.tasks = whole.tasks;
    record.tasks_done = whole.sum.done.size();
    record.wall_s = whole.wall_s;
    record.cpu_s = whole.cpu_s;
    record.tally = whole.sum.tally;
    record.witnesses = whole.witnesses;
    if (earlier_.sum.done.size() > 0) {
      record.timing = Timing::resumed;
      record.tally.nodes = 0;  // A checkpoint does not keep them.
    } else if (elapsed.suspended) {
      record.timing = Timing::suspended;
    } else {
      record.load = load_of(sum, elapsed);
      record.waiting = elapsed.times.waiting;
      record.startup_s = only_if(elapsed.ran_outside, to_nanosecond(elapsed.times.startup_s));
    }
    return record;
  }

  [[nodiscard]] Load load_of(const exec::Accumulator& sum, const Elapsed& elapsed) const {
    constexpr int rounds_with_stretches = 15;  // More would only lengthen the journal.
    const Load whole = sum.load();
    Load load{to_nanosecond(whole.busy_s), to_nanosecond(whole.busiest_s),
              to_nanosecond(whole.longest_s), to_nanosecond(elapsed.split_s)};
    if (sweep_.plan.runs[run_].repeat > rounds_with_stretches) return load;
    // The driver cannot tell in which tasks another process waited, so each loses the same share.
    const auto& waiting = elapsed.times.waiting;
    const bool has_waits = elapsed.ran_outside && waiting && whole.busy_s > 0;
    const double kept = has_waits ? 1 - waiting->certain_s() / whole.busy_s : 1;
    for (const Stretch& stretch : elapsed.times.stretches) {
      load.stretches.push_back(
          {to_nanosecond(kept * stretch.total_s), to_nanosecond(kept * stretch.longest_s)});
    }
    return load;
  }

  [[nodiscard]] std::string timeline_rows(const exec::Accumulator& sum) const {
    std::vector<exec::TimeSlice> timeline = sum.timeline();
    for (exec::TimeSlice& slice : timeline) {
      slice.start_s += earlier_.wall_s;
      slice.end_s += earlier_.wall_s;
    }
    return store::task_rows(sweep_.plan, run_, timeline);
  }

  void judge(RunResult& result) const {
    RunRecord& record = result.record;
    if (record.tasks_done < record.tasks) return;
    if (sweep_.plan.shard) {
      record.status = Status::partial;
    } else if (const auto fault = find_fault(record.tally)) {
      record.status = Status::wrong;
      result.fault = *fault;
    }
  }

  [[nodiscard]] std::optional<std::string> find_fault(const Tally& tally) const {
    if (auto fault = job_.find_fault(tally)) return fault;
    const RunRecord* reference = sweep_.store.reference_run(job_);
    return reference != nullptr ? job_.disagreement(tally, reference->tally) : std::nullopt;
  }

  Sweep& sweep_;
  std::size_t run_;
  const plan::Series& series_;
  const TaskJob& job_;
  plan::Checkpoint earlier_;
};

}  // namespace

RunResult add_up_tasks(Sweep& sweep, std::size_t run, plan::History& entry) {
  return TaskRun(sweep, run).add_up(entry);
}

RunResult warm_up_tasks(Sweep& sweep, std::size_t run) {
  exec::Accumulator sum;
  const Elapsed elapsed = execute(sweep, sweep.plan.runs[run].series, sum,
                                  sweep.plan.series_of(run).time_limit, [](const Elapsed&) {});
  RunResult result;
  if (!elapsed.fault) return result;
  result.record.status = Status::failed;
  result.fault = elapsed.fault->what();
  return result;
}

}  // namespace boardbench::run
