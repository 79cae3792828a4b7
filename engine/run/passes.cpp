// The untimed passes after a sweep's last run, which write a row for each task or audit a sample.
#include <algorithm>

#include "core/system/log.hpp"
#include "exec/threads/deadline.hpp"
#include "run/follower.hpp"
#include "run/recording.hpp"
#include "run/runner.hpp"

namespace boardbench::run {
namespace {

using exec::Tag;

constexpr double commit_interval_s = 2;

/// One job's recording pass, spread over the ranks.
class PassRunner {
 public:
  /// `series` is the job's widest.
  PassRunner(Sweep& sweep, std::size_t series)
      : sweep_(sweep),
        series_(series),
        job_(*sweep.plan.series[series].job),
        source_(job_.parts.pass),
        threads_(
            std::min(sweep.plan.series[series].setting.threads, sweep.machine().usable_cores)) {}

  /// Writes again what the pass once wrote to the table. False if it was interrupted.
  bool rebuild(const Table& table, const std::function<void(std::string_view)>& write) {
    const auto& passes = sweep_.store.history().passes;
    const auto place = std::ranges::find(source_.tables, &table);
    if (place == source_.tables.end() || !passes.contains(job_.number)) return true;
    if (passes.at(job_.number).revision != job_.revision) {
      log::warn("job {} was recorded by another revision of {}, so its rows stay absent",
                job_.number, job_.method);
      return true;
    }
    if (!open()) return false;
    record({0, std::min(passes.at(job_.number).tasks_done, pass_->size())}, sweep_.interrupt,
           [&](const Recording& wave) { write(wave.rows.at(place - source_.tables.begin())); });
    return !sweep_.interrupted();
  }

  void finish() {
    if (sweep_.store.lacks_prepared_file(job_) && prepare_job())
      sweep_.store.add_prepared_file(job_);
    withdraw_failure();
    if (!is_due()) return;
    const auto& passes = sweep_.store.history().passes;
    progress_ =
        passes.contains(job_.number) ? passes.at(job_.number) : plan::PassRecord{job_.revision};
    if (progress_.revision == job_.revision) {
      if (open()) carry_on();
      return;
    }
    log::warn("job {} was recorded in part by another revision of {}; no rows are added to those",
              job_.number, job_.method);
    progress_.finished = true;
    progress_.timed_out = false;
    commit();
  }

 private:
  [[nodiscard]] std::optional<double> time_limit() const {
    return source_.kind == PassKind::rows ? sweep_.plan.series[series_].time_limit : std::nullopt;
  }

  /// A pass that a program's failure ended is tried again, so the runs get their status back.
  void withdraw_failure() {
    const plan::History& history = sweep_.store.history();
    if (!history.passes.contains(job_.number) || !history.passes.at(job_.number).failed) return;
    std::set<std::uint64_t> wrong_themselves;
    for (const plan::Warning& warning : history.warnings) {
      if (warning.kind == "wrong") wrong_themselves.insert(warning.run);
    }
    for (auto [run, record] : history.runs) {
      if (&sweep_.plan.job_of(run) != &job_ || record.status != Status::wrong) continue;
      if (wrong_themselves.contains(run + 1)) continue;
      record.status = sweep_.plan.shard ? Status::partial : Status::ok;
      entry_.runs[run] = record;
    }
    progress_ = history.passes.at(job_.number);
    progress_.failed = false;
    commit();
  }

  [[nodiscard]] bool is_due() const {
    const plan::History& history = sweep_.store.history();
    if (source_.kind == PassKind::check) {
      return history.lacks_pass(job_) && sweep_.store.reference_run(job_) != nullptr;
    }
    if (source_.kind == PassKind::none || !sweep_.store.has_folder()) return false;
    const bool carries_on = sweep_.plan.series[series_].carries_on;
    return history.lacks_pass(job_) || (carries_on && history.passes.at(job_.number).timed_out &&
                                        sweep_.store.reference_run(job_) != nullptr);
  }

  [[nodiscard]] bool prepare_job() const {
    return prepare(job_, sweep_.machine().usable_cores, sweep_.interrupt, sweep_.observer);
  }

  bool open() {
    if (!prepare_job()) return false;
    pass_ = source_.make(sweep_.plan.share(), sweep_.devices.of(sweep_.plan.series[series_]));
    if (const RunRecord* timed = sweep_.store.reference_run(job_)) timed_ = timed->tally;
    pass_->learn(timed_);
    return true;
  }

  void carry_on() {
    const exec::Deadline deadline(sweep_.interrupt, time_limit());
    double committed_at = sweep_.clock.wall();
    progress_.finished = progress_.timed_out = false;
    // An audit may be past its end, if a larger one was begun first.
    const Range left{progress_.tasks_done, std::max(progress_.tasks_done, pass_->size())};
    std::string failure;
    record(left, deadline.token(), [&](const Recording& wave) {
      failure = wave.failure;
      for (std::size_t table = 0; table < wave.rows.size(); ++table) {
        sweep_.store.append(*source_.tables.at(table), wave.rows[table]);
      }
      progress_.tasks_done += wave.tasks;
      progress_.tally += wave.tally;
      for (const std::string& fault : wave.faults) mark_wrong(fault);
      if (sweep_.clock.wall() - committed_at < commit_interval_s) return;
      commit();
      committed_at = sweep_.clock.wall();
    });
    if (failure.empty() || sweep_.interrupted()) return conclude();
    give_up(failure);
  }

  /// A total that the program could not reproduce is wrong, but only until the pass is tried again.
  void give_up(const std::string& failure) {
    const bool was_wrong = progress_.wrong;
    mark_wrong(
        fmt::format("its audit failed, and must be run again once that is mended: {}", failure));
    progress_.wrong = was_wrong;
    progress_.failed = !was_wrong;
    commit();
  }

  void conclude() {
    const bool complete = progress_.tasks_done >= pass_->size();
    progress_.timed_out = !complete && !sweep_.interrupted();
    progress_.finished = complete || progress_.timed_out;
    if (progress_.timed_out) {
      log::warn("the time limit ended the recording of job {} ({}) after {} of its {} tasks",
                job_.number, job_.description, progress_.tasks_done, pass_->size());
    }
    if (const RunRecord* timed = sweep_.store.reference_run(job_); complete && timed != nullptr) {
      if (const auto fault = pass_->contradiction(progress_.tally, timed->tally))
        mark_wrong(*fault);
    }
    commit();
  }

  /// A fault that the pass finds makes every run of the job wrong.
  void mark_wrong(const std::string& fault) {
    constexpr std::size_t most_reported = 20;
    if (++faults_ > most_reported) return;
    const std::string message =
        fmt::format("job {} ({}) is wrong: {}", job_.number, job_.description, fault);
    log::error("{}", message);
    entry_.warnings.insert({"wrong", job_.number, 0, message});
    progress_.wrong = true;
    for (auto [run, record] : sweep_.store.history().runs) {
      if (&sweep_.plan.job_of(run) != &job_ || !record.is_complete()) continue;
      record.status = Status::wrong;
      entry_.runs[run] = record;
    }
  }

  void commit() {
    entry_.passes[job_.number] = progress_;
    sweep_.store.commit(std::exchange(entry_, {}));
  }

  void record(Range tasks, const std::stop_token& stop,
              const std::function<void(const Recording&)>& take) const {
    for_each_wave(*pass_, tasks, threads_ * sweep_.leader.cluster().ranks, [&](Range wave) {
      sweep_.observer.working(source_.kind == PassKind::check ? "checking" : "recording", job_,
                              static_cast<double>(wave.begin) / static_cast<double>(tasks.end));
      const Recording recording = record_on_all_ranks(wave, stop);
      if (recording.tasks > 0 || !recording.failure.empty()) take(recording);
      return recording.tasks;
    });
  }

  [[nodiscard]] Recording record_on_all_ranks(Range wave, const std::stop_token& stop) const {
    exec::Leader& leader = sweep_.leader;
    const int ranks = leader.cluster().ranks;
    const auto share = [&](int rank) {
      return Range{wave.begin + wave.size() * rank / ranks,
                   wave.begin + wave.size() * (rank + 1) / ranks};
    };
    leader.set_followers_idle(false);
    for (int rank = 1; rank < ranks; ++rank) {
      send(leader.transport(), rank, Tag::record,
           RecordOrder{series_, threads_, share(rank), timed_});
    }
    Recording whole =
        record_wave(*pass_, share(0), pass_team(sweep_.plan.series[series_], threads_), stop);

    std::map<int, exec::Packet> packets = leader.gather(ranks - 1, stop);
    if (const int late = ranks - 1 - static_cast<int>(packets.size()); late > 0) {
      if (sweep_.interrupted()) return whole;
      for (int rank = 1; rank < ranks; ++rank) send(leader.transport(), rank, Tag::stop);
      packets.merge(leader.gather(late, sweep_.interrupt));
    }
    leader.set_followers_idle(std::ssize(packets) == ranks - 1);
    for (const auto& [rank, packet] : packets) {
      if (wave.begin + whole.tasks != share(rank).begin) break;
      Recording part;
      exec::Unpacker(packet.bytes)
          .into(part.tasks, part.tally, part.rows, part.faults, part.failure);
      whole += part;
    }
    return whole;
  }

  Sweep& sweep_;
  std::size_t series_;
  const Job& job_;
  const PassSource& source_;
  int threads_;
  std::unique_ptr<Pass> pass_;
  Tally timed_;
  plan::PassRecord progress_;
  plan::History entry_;  // What the next commit will hold.
  std::size_t faults_ = 0;
};

/// For each job, the index of the last of its series with the most threads.
std::vector<std::size_t> widest_series(const plan::Plan& plan) {
  std::vector<std::size_t> widest;
  for (std::size_t index = 0; index < plan.series.size(); ++index) {
    const plan::Series& series = plan.series[index];
    if (widest.size() < series.job->number) widest.push_back(index);
    if (series.setting.threads >= plan.series[widest.back()].setting.threads) widest.back() = index;
  }
  return widest;
}

}  // namespace

void do_passes(Sweep& sweep) {
  const std::vector<std::size_t> widest = widest_series(sweep.plan);
  for (const Table* table : sweep.store.tables_to_rebuild()) {
    if (sweep.interrupted()) return;
    sweep.store.rebuild(*table, [&](const auto& write) {
      return std::ranges::all_of(widest, [&](std::size_t series) {
        return PassRunner(sweep, series).rebuild(*table, write);
      });
    });
  }
  std::set<const Job*> tried;  // Others were dropped as too slow.
  for (const auto& [run, record] : sweep.store.history().runs)
    tried.insert(&sweep.plan.job_of(run));
  for (const std::size_t series : widest) {
    const Job& job = *sweep.plan.series[series].job;
    if (sweep.interrupted()) return;
    if (tried.contains(&job)) {
      PassRunner(sweep, series).finish();
    } else if (job.parts.pass.kind == PassKind::rows && sweep.store.history().lacks_pass(job)) {
      const plan::PassRecord none{.revision = job.revision, .finished = true, .timed_out = true};
      sweep.store.commit({.passes = {{job.number, none}}});
    }
  }
}

}  // namespace boardbench::run
