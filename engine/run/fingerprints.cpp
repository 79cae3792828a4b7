#include "run/fingerprints.hpp"

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/system/log.hpp"
#include "run/runner.hpp"

namespace boardbench::run {
namespace {

/// For all the witnesses that one copy of a program is asked.
constexpr double witness_budget_s = 2;

/// Leaves time for the first witness to end, however long it took before.
double patient_budget_s(const Witnesses& witnesses) {
  constexpr double slowdown = 3;
  return witness_budget_s + (witnesses.empty() ? 0 : slowdown * witnesses.front().seconds);
}

/// A program that fails on a witness gives none. If the task is its own, its run reports the fault.
Witnesses try_witnesses(const Job& job, const Witnesses& asked, double budget_s,
                        const std::stop_token& stop = {}) {
  try {
    return job.parts.task_program->answer(asked, budget_s, stop);
  } catch (const TaskFault&) {
    return {};
  }
}

Witnesses joined(Witnesses first, const Witnesses& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Its first line and its files. It is empty if the job's program is missing, as may be allowed.
Fingerprint look_at(const Job& job) {
  Fingerprint now{.files = job.parts.digest_files()};
  if (!job.parts.task_program) return now;
  now.first_line = job.parts.task_program->read_first_line();
  return now.first_line.empty() ? Fingerprint{} : now;
}

/// What a folder holds of one job.
struct EarlierWork {
  bool has_runs = false;
  bool has_complete_runs = false;
  bool has_checkpoints = false;
  bool has_runs_left = false;
  Witnesses witnesses;
};

std::map<const Job*, EarlierWork> earlier_work(const plan::Plan& plan,
                                               const plan::History& history) {
  std::map<const Job*, EarlierWork> work;
  if (!history.fits(plan)) return work;  // The store refuses it.
  for (const auto& [run, record] : history.runs) {
    EarlierWork& of_job = work[&plan.job_of(run)];
    of_job.has_runs = true;
    if (!record.is_complete()) continue;
    of_job.has_complete_runs = true;
    keep_best(of_job.witnesses, record.witnesses);
  }
  for (const auto& [run, checkpoint] : history.checkpoints) {
    if (run >= plan.runs.size()) continue;
    EarlierWork& of_job = work[&plan.job_of(run)];
    of_job.has_checkpoints = true;
    keep_best(of_job.witnesses, checkpoint.witnesses);
  }
  for (const std::size_t run : runs_to_do(plan, history)) {
    work[&plan.job_of(run)].has_runs_left = true;
  }
  return work;
}

class Fingerprinter {
 public:
  Fingerprinter(const Order& order, const plan::History& history, const plan::Plan& plan, int ranks)
      : order_(order),
        history_(history),
        work_(earlier_work(plan, history)),
        is_spread_(plan.shard || ranks > 1),
        has_runs_left_(std::ranges::any_of(
            work_, [](const auto& of_job) { return of_job.second.has_runs_left; })) {}

  void take(Job& job) {
    const EarlierWork& work = work_[&job];
    Fingerprint& known = job.fingerprint;
    // Each run of a job that times itself stands alone, so only a further one can mix versions.
    const bool times_itself = job.as_tasks() == nullptr;
    if (times_itself && work.has_runs && !has_runs_left_) return;
    Fingerprint now = look_at(job);
    if (now.empty() && !times_itself) return;
    const auto is_output = [&](const auto& file) { return history_.written.contains(file.first); };
    std::erase_if(known.files, is_output);
    if (!times_itself || work.has_runs) {
      refuse_if(job, find_change(known, now, order_.changed_files));
    }
    std::erase_if(now.files, is_output);
    known.first_line = now.first_line;
    known.files = now.files;
    if (job.parts.task_program && order_.goal == Goal::measure && work.has_runs_left) {
      hear_witnesses(job, work);
    }
  }

 private:
  void hear_witnesses(Job& job, const EarlierWork& work) const {
    Fingerprint& known = job.fingerprint;
    if (!work.has_checkpoints && !work.has_complete_runs) known = {known.first_line, known.files};
    const Witnesses repeated = repeat(job, joined(work.witnesses, known.witnesses));
    if (work.has_checkpoints && repeated.empty()) known.unwitnessed = true;
    if (!is_spread_ || !known.witnesses.empty()) return;
    known.witnesses =
        try_witnesses(job, spread_witnesses(job.as_tasks()->split()->size()), witness_budget_s);
    if (known.witnesses.empty()) known.unwitnessed = true;
  }

  /// Throws TaskFault if the program cannot answer a task that it once finished.
  [[nodiscard]] Witnesses repeat(const Job& job, const Witnesses& earlier) const {
    if (earlier.empty()) return {};
    if (earlier.front().seconds > witness_budget_s) {
      log::info("{} repeats task {}, which took {:.0f} s, to show that it has not changed",
                job.description, earlier.front().task, earlier.front().seconds);
    }
    Witnesses now = job.parts.task_program->answer(earlier, patient_budget_s(earlier), {});
    refuse_if(job, find_changed_answer(earlier, now));
    return now;
  }

  void refuse_if(const Job& job, const std::optional<std::string>& change) const {
    if (!change) return;
    throw InputError(
        "cannot carry on in {}: for {}, {}. Otherwise, undo the change or choose another folder",
        order_.folder.value_or("").string(), job.description, *change);
  }

  const Order& order_;
  const plan::History& history_;
  std::map<const Job*, EarlierWork> work_;
  bool is_spread_;
  bool has_runs_left_;
};

}  // namespace

void take_fingerprints(const Order& order, const plan::History& earlier, int ranks,
                       plan::Plan& plan) {
  if (order.goal == Goal::list) return;
  Fingerprinter fingerprinter(order, earlier, plan, ranks);
  for (const auto& job : plan.jobs) {
    if (!job->parts.digest_files) continue;
    fingerprinter.take(*job);
    if (!job->fingerprint.empty()) plan.environment.fingerprints[job->number] = job->fingerprint;
  }
}

CopyCheck check_copy(const Job& job, ChangedFiles files) {
  const Fingerprint& leaders = job.fingerprint;
  try {
    Fingerprint own = look_at(job);
    if (own.first_line == leaders.first_line) {
      own.witnesses = try_witnesses(job, leaders.witnesses, 2 * witness_budget_s);
    }
    return {find_change(leaders, own, files).value_or(""), !own.witnesses.empty()};
  } catch (const std::runtime_error& error) {
    return {error.what()};
  }
}

std::optional<std::string> find_change_in_run(const Job& job, const Witnesses& witnesses,
                                              const std::stop_token& stop) {
  if (!job.parts.task_program) return std::nullopt;
  const Fingerprint& known = job.fingerprint;
  const Digests files = job.parts.digest_files();
  Digests code = known.files;
  std::erase_if(code, [&](const auto& file) {
    return std::ranges::count(job.parts.task_program->code_files, file.first) == 0;
  });
  if (const auto file = find_changed_file(code, files)) {
    return fmt::format("the contents of {} have changed", *file);
  }

  // Any other file may be the program's own output, so the witnesses decide.
  const bool has_changed_file = find_changed_file(known.files, files).has_value();
  if (!has_changed_file && known.witnesses.empty()) return std::nullopt;
  const Witnesses earlier = joined(witnesses, known.witnesses);
  const double budget_s = has_changed_file ? patient_budget_s(earlier) : witness_budget_s;
  return find_changed_answer(earlier, try_witnesses(job, earlier, budget_s, stop));
}

}  // namespace boardbench::run
