#include "run/timed_run.hpp"

#include <algorithm>

#include "core/csv.hpp"
#include "core/error.hpp"
#include "core/system/log.hpp"
#include "core/text.hpp"

namespace boardbench::run {
namespace {

class TimedRun {
 public:
  TimedRun(Sweep& sweep, std::size_t run)
      : sweep_(sweep),
        run_(run),
        series_(sweep.plan.series_of(run)),
        job_(*series_.job),
        setting_(setting_on(sweep.leader.cluster(), series_)) {}

  void warm_up() {
    for (int warmup = 0; warmup < series_.warmups && !sweep_.interrupted(); ++warmup) {
      sweep_.observer.warming_up(run_);
      const RunResult result = perform(/*is_warm_up=*/true);
      if (sweep_.interrupted() || status_of(result.record) < Status::failed) continue;
      warn({"warmup", "followed a warm-up that went wrong: " + result.fault});
    }
    if (!entry_.warnings.empty() || !entry_.written.empty()) sweep_.store.commit(entry_);
  }

  bool measure(int platform) {
    sweep_.observer.running(run_, {});
    const std::int64_t suspensions = sweep_.clock.suspensions();
    RunResult result = perform(/*is_warm_up=*/false);
    if (sweep_.interrupted()) {
      if (!entry_.written.empty()) sweep_.store.commit({.written = entry_.written});
      return false;
    }

    RunRecord& record = result.record;
    if (record.timing == Timing::measured && sweep_.clock.suspensions() != suspensions) {
      record.timing = Timing::suspended;
      record.load = {};
      record.waiting.reset();
    }
    complete(record, platform);
    report(result);
    if (record.status == Status::timeout && record.timing != Timing::suspended &&
        series_.drop_slow) {
      entry_.dropped = at_least_as_slow(sweep_.plan, series_);
    }
    if (job_.detail_table != nullptr) sweep_.store.append(*job_.detail_table, result.rows);
    sweep_.store.replace(result.files);
    entry_.runs[run_] = record;
    sweep_.store.commit(entry_);
    return true;
  }

 private:
  /// The one place where the two types of job part ways.
  RunResult perform(bool is_warm_up) {
    if (const auto* job = dynamic_cast<const SelfTimedJob*>(&job_)) {
      RunResult result =
          job->measure({is_warm_up ? 0 : run_ + 1, is_warm_up ? 0 : sweep_.plan.runs[run_].repeat,
                        setting_, sweep_.interrupt, series_.time_limit, sweep_.clock});
      if (result.is_unclear) stop_if_first(result);
      entry_.written.insert(result.written.begin(), result.written.end());
      hold_against_earlier_runs(result);
      return result;
    }
    return is_warm_up ? warm_up_tasks(sweep_, run_) : add_up_tasks(sweep_, run_, entry_);
  }

  /// If a method's first answer cannot be picked out, the options are at fault, and all its other
  /// runs would be wasted too.
  void stop_if_first(const RunResult& unclear) const {
    const auto was_judged = [&](const auto& run) {
      const Job& other = sweep_.plan.job_of(run.first);
      const Status status = run.second.status;
      return (status == Status::ok || status == Status::wrong) &&
             other.place.block == job_.place.block && other.method == job_.method;
    };
    if (sweep_.plan.blocks[job_.place.block].values.is_on("keep-going") ||
        std::ranges::any_of(sweep_.store.history().runs, was_judged)) {
      return;
    }
    throw InputError("{}: {}{}", job_.description, unclear.fault,
                     sweep_.store.has_folder() ? ". Then start again in a new folder" : "");
  }

  /// A program that reads a seed may give any answer.
  void hold_against_earlier_runs(RunResult& result) const {
    const RunRecord* earlier = sweep_.store.reference_run(job_);
    RunRecord& record = result.record;
    if (earlier == nullptr || job_.place.replicate || status_of(record) != Status::ok) return;
    if (earlier->answer.empty() || earlier->answer == record.answer) return;
    record.status = Status::wrong;
    result.fault =
        fmt::format("it disagrees with an earlier run of the job: its answer is {}, and was {}",
                    excerpt(record.answer), excerpt(earlier->answer));
  }

  static Status status_of(const RunRecord& record) {
    const bool was_stopped = record.tasks_done < record.tasks && record.status != Status::failed;
    return was_stopped ? Status::timeout : record.status;
  }

  void complete(RunRecord& record, int platform) const {
    record.status = status_of(record);
    if (record.status == Status::timeout && !series_.carries_on)
      record.stated_s = series_.time_limit;
    record.setting = setting_;
    record.setting.pin = false;  // The manifest has that.
    if (const Device* device = sweep_.devices.of(series_)) record.setting.device = device->name();
    record.platform = platform;
    record.revision = job_.revision;
    record.wall_s = to_nanosecond(record.wall_s);
    record.cpu_s = to_nanosecond(record.cpu_s);
  }

  void report(const RunResult& result) {
    const RunRecord& record = result.record;
    for (const Notice& notice : result.notices) warn(notice);
    if (was_held_up(record)) {
      warn({"busy",
            "had threads waiting for a core: the machine was busy; stop other programs and measure "
            "again"});
    }
    if (record.timing == Timing::suspended) {
      warn({"suspended", "was suspended, so its time enters no statistic"});
    }
    if (record.status < Status::failed) return;
    const std::string verdict = record.status == Status::wrong ? "is wrong: " : "failed: ";
    log::error("{}", warn({std::string(name_of(record.status)), verdict + result.fault}));
  }

  /// True if a run that is long enough to tell waited a tenth of its time, with cores enough.
  [[nodiscard]] bool was_held_up(const RunRecord& record) const {
    const bool has_cores = setting_.threads <= sweep_.machine().usable_cores &&
                           setting_.workers() <= sweep_.leader.cluster().total_cores;
    return has_cores && record.wall_s > 0.05 && record.waiting &&
           record.waiting->certain_s() > 0.1 * record.working_s();
  }

  /// Returns the whole message.
  std::string warn(const Notice& notice) {
    std::string message = fmt::format("run {} ({}) {}", run_ + 1, job_.description, notice.text);
    entry_.warnings.insert({notice.kind, job_.number, run_ + 1, message});
    return message;
  }

  Sweep& sweep_;
  std::size_t run_;
  const plan::Series& series_;
  const Job& job_;
  Setting setting_;
  plan::History entry_;  // What the run will commit.
};

}  // namespace

void warm_up(Sweep& sweep, std::size_t run) { TimedRun(sweep, run).warm_up(); }

bool measure(Sweep& sweep, std::size_t run, int platform) {
  return TimedRun(sweep, run).measure(platform);
}

}  // namespace boardbench::run
