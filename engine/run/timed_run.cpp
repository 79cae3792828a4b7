#include "run/timed_run.hpp"

#include "core/csv.hpp"
#include "core/system/log.hpp"
#include "exec/threads/deadline.hpp"
#include "run/execution.hpp"
#include "store/tables.hpp"

namespace boardbench::run {
namespace {

constexpr double checkpoint_interval_s = 2;
/// An interrupted run younger than this starts again: a measurement is worth more than its work.
constexpr double worth_keeping_s = 0.2;

class TimedRun {
 public:
  TimedRun(const Sweep& sweep, std::size_t run)
      : sweep_(sweep),
        run_(run),
        series_(sweep.plan.series_of(run)),
        job_(*series_.job),
        setting_(setting_on(sweep.leader.cluster(), series_)) {}

  void warm_up() const {
    for (int warmup = 0; warmup < series_.warmups && !sweep_.interrupted(); ++warmup) {
      sweep_.observer.warming_up(run_);
      if (job_.times_itself) {
        std::ignore = let_job_time_itself(0, 0);
      } else {
        exec::Accumulator sum;
        execute(sweep_, sweep_.plan.runs[run_].series, sum, series_.time_limit,
                [](const Elapsed&) {});
      }
    }
  }

  bool measure(int platform) {
    sweep_.observer.running(run_, {});
    const std::int64_t suspensions = sweep_.clock.suspensions();
    RunResult result = job_.times_itself
                           ? let_job_time_itself(run_ + 1, sweep_.plan.runs[run_].repeat)
                           : add_up_tasks();
    if (sweep_.interrupted()) return false;

    RunRecord& record = result.record;
    if (record.timing == Timing::measured && sweep_.clock.suspensions() != suspensions) {
      record.timing = Timing::suspended;
    }
    if (record.timing == Timing::suspended) {
      warn("suspended", "was suspended, so its time enters no statistic");
    }
    describe_circumstances(record, platform);
    judge(result);

    if (const Table* table = store::detail_table_of(job_)) sweep_.store.append(*table, result.rows);
    entry_.runs[run_] = record;
    sweep_.store.commit(entry_);
    return true;
  }

 private:
  [[nodiscard]] RunResult let_job_time_itself(std::uint64_t run, int repeat) const {
    const exec::Deadline deadline(sweep_.interrupt, series_.time_limit);
    return job_.measure({run, repeat, setting_, deadline.token(), sweep_.clock});
  }

  /// The earlier pieces of this run, if their tasks are still this job's tasks.
  [[nodiscard]] store::Checkpoint earlier_pieces() const {
    const auto& checkpoints = sweep_.store.history().checkpoints;
    if (!checkpoints.contains(run_)) return {};
    const store::Checkpoint& saved = checkpoints.at(run_);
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

  /// Each piece of a count has the whole limit. In a study of repeats, a run has it once.
  [[nodiscard]] std::optional<double> time_limit() const {
    if (!series_.time_limit || series_.repeats == 1) return series_.time_limit;
    return *series_.time_limit - earlier_.wall_s;
  }

  [[nodiscard]] RunProgress progress(std::uint64_t done, const Elapsed& elapsed) const {
    const double all = std::max(1.0, static_cast<double>(elapsed.tasks));
    RunProgress progress{static_cast<double>(done) / all, earlier_.wall_s + elapsed.times.wall_s};
    if (const std::uint64_t done_now = done - earlier_.sum.done.size(); done_now > 0) {
      progress.left_s = elapsed.times.wall_s * static_cast<double>(elapsed.tasks - done) /
                        static_cast<double>(done_now);
    }
    return progress;
  }

  [[nodiscard]] store::Checkpoint checkpoint(const exec::PartialSum& sum,
                                             const Elapsed& elapsed) const {
    return {job_.revision,
            elapsed.tasks,
            sum,
            earlier_.wall_s + elapsed.times.wall_s,
            earlier_.cpu_s + elapsed.times.cpu_s,
            progress(sum.done.size(), elapsed).left_s.value_or(earlier_.left_s)};
  }

  RunResult add_up_tasks() {
    earlier_ = earlier_pieces();
    exec::Accumulator sum(earlier_.sum);
    std::uint64_t tasks_saved = earlier_.sum.done.size();
    double saved_at_s = 0;
    const auto save = [&](const Elapsed& elapsed) {
      const exec::PartialSum so_far = sum.sum();
      saved_at_s = elapsed.times.wall_s;
      if (std::exchange(tasks_saved, so_far.done.size()) == so_far.done.size()) return;
      sweep_.store.add_checkpoint(run_, checkpoint(so_far, elapsed));
    };
    const auto tick = [&](const Elapsed& elapsed) {
      sweep_.observer.running(run_, progress(sum.tasks_done(), elapsed));
      if (elapsed.times.wall_s - saved_at_s < checkpoint_interval_s) return;
      save(elapsed);
      sweep_.store.refresh_summary();
    };

    const Elapsed elapsed = execute(sweep_, sweep_.plan.runs[run_].series, sum, time_limit(), tick);
    if (sweep_.interrupted() && elapsed.times.wall_s >= worth_keeping_s) save(elapsed);
    return conclude(sum, elapsed);
  }

  RunResult conclude(const exec::Accumulator& sum, const Elapsed& elapsed) {
    const store::Checkpoint whole = checkpoint(sum.sum(), elapsed);
    RunRecord record;
    record.threads_used = sum.threads_used();
    if (elapsed.suspended) record.timing = Timing::suspended;
    if (earlier_.sum.done.size() > 0) record.timing = Timing::resumed;
    record.tasks = whole.tasks;
    record.tasks_done = whole.sum.done.size();
    record.wall_s = whole.wall_s;
    record.cpu_s = whole.cpu_s;
    record.tally = whole.sum.tally;

    const bool is_midway = record.tasks_done > 0 && record.tasks_done < record.tasks;
    if (is_midway && series_.repeats == 1) entry_.checkpoints[run_] = whole;
    if (was_disturbed(elapsed.times)) {
      warn("busy",
           "had threads waiting for a core: the machine was busy; stop other programs and measure "
           "again");
    }

    std::vector<exec::TimeSlice> timeline = sum.timeline();
    for (exec::TimeSlice& slice : timeline) {
      slice.start_s += earlier_.wall_s;
      slice.end_s += earlier_.wall_s;
    }
    return {record, store::task_rows(sweep_.plan, run_, timeline)};
  }

  /// True if the threads of a run, long enough to tell, spent a tenth of it waiting for a core.
  [[nodiscard]] bool was_disturbed(const exec::Times& times) const {
    const bool had_cores = setting_.on_cpu() && setting_.ranks == 1 &&
                           setting_.threads <= sweep_.machine().usable_cores;
    return had_cores && times.wall_s > 0.05 && times.cpu_s < 0.9 * times.busy_s;
  }

  void describe_circumstances(RunRecord& record, int platform) const {
    record.setting = setting_;
    record.setting.pin = false;  // The manifest has that.
    if (const Device* device = sweep_.devices.of(series_)) record.setting.device = device->name();
    record.platform = platform;
    record.revision = job_.revision;
    record.wall_s = to_nanosecond(record.wall_s);
    record.cpu_s = to_nanosecond(record.cpu_s);
  }

  void judge(RunResult& result) {
    RunRecord& record = result.record;
    if (record.tasks_done < record.tasks) {
      record.status = Status::timeout;
    } else if (sweep_.plan.shard) {
      record.status = Status::partial;
    } else if (const auto fault = find_fault(record.tally); fault && record.status == Status::ok) {
      record.status = Status::wrong;
      result.fault = *fault;
    }
    if (record.status < Status::failed) return;
    const std::string verdict = record.status == Status::wrong ? "is wrong" : "failed";
    log::error("{}", warn(name_of(record.status), verdict + ": " + result.fault));
  }

  [[nodiscard]] std::optional<std::string> find_fault(const Tally& tally) const {
    if (auto fault = job_.find_fault(tally)) return fault;
    const RunRecord* reference = sweep_.store.reference_run(job_);
    if (reference == nullptr || reference->tally == tally) return std::nullopt;
    return "it disagrees with an earlier run of the job";
  }

  /// Returns the whole message.
  std::string warn(std::string_view kind, std::string_view what) {
    std::string message = fmt::format("run {} ({}) {}", run_ + 1, job_.description, what);
    entry_.warnings.insert({std::string(kind), job_.number, run_ + 1, message});
    return message;
  }

  const Sweep& sweep_;
  std::size_t run_;
  const plan::Series& series_;
  const Job& job_;
  Setting setting_;
  store::Checkpoint earlier_;
  store::History entry_;  // What the run will commit.
};

}  // namespace

void warm_up(const Sweep& sweep, std::size_t run) { TimedRun(sweep, run).warm_up(); }

bool measure(const Sweep& sweep, std::size_t run, int platform) {
  return TimedRun(sweep, run).measure(platform);
}

}  // namespace boardbench::run
