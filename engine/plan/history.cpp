#include "plan/history.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace boardbench::plan {
namespace {

bool is_wholly_audited(const Plan& plan, const History& history, const Job& job) {
  const auto pass = history.passes.find(job.number);
  return job.parts.audit && pass != history.passes.end() && pass->second.finished &&
         std::max(job.parts.audit->sample.percent, plan.environment.later_audit) >= 100;
}

}  // namespace

void History::apply(const History& entry) {
  const auto withdraw = [&](std::string_view kind, std::uint64_t job) {
    std::erase_if(warnings, [&](const Warning& warning) {
      return warning.kind == kind && warning.job == job && warning.run == 0;
    });
  };
  for (const auto& [run, record] : entry.runs) {
    if (runs.contains(run) && runs.at(run).status == Status::failed) {
      std::erase_if(warnings, [number = run + 1](const Warning& warning) {
        return warning.run == number && warning.kind == "failed";
      });
    }
    runs[run] = record;
    checkpoints.erase(run);
  }
  for (const auto& [run, checkpoint] : entry.checkpoints) checkpoints[run] = checkpoint;
  for (const auto& [job, pass] : entry.passes) {
    if (std::exchange(passes[job], pass).failed && !pass.failed) withdraw("wrong", job);
  }
  for (const std::uint64_t job : entry.cleaned) withdraw("cleanup", job);
  written.insert(entry.written.begin(), entry.written.end());
  for (const auto& [file, extent] : entry.extents) extents[file] = extent;
  warnings.insert(entry.warnings.begin(), entry.warnings.end());
  if (entry.last_round) last_round = entry.last_round;
  dropped.insert(entry.dropped.begin(), entry.dropped.end());
  for (const auto& [job, more] : entry.attempts) attempts[job].insert(more.begin(), more.end());
}

bool History::fits(const Plan& plan) const {
  return (runs.empty() || runs.rbegin()->first < plan.runs.size()) &&
         (dropped.empty() || (!runs.empty() && *dropped.rbegin() < plan.series.size()));
}

bool History::is_wanted(const Plan& plan, std::size_t run) const {
  const Series& series = plan.series_of(run);
  if (series.drop_slow && dropped.contains(plan.runs[run].series)) return runs.contains(run);
  return !last_round || !series.auto_repeat || plan.runs[run].repeat <= *last_round;
}

std::vector<std::size_t> History::missing_runs(const Plan& plan) const {
  std::vector<std::size_t> missing;
  for (std::size_t run = 0; run < plan.runs.size(); ++run) {
    if (is_wanted(plan, run) && !runs.contains(run)) missing.push_back(run);
  }
  return missing;
}

bool History::lacks_pass(const Job& job) const {
  const auto pass = passes.find(job.number);
  return job.parts.pass.kind != PassKind::none && (pass == passes.end() || !pass->second.finished);
}

bool History::owes_cleanup(const Job& job) const {
  const auto first = warnings.lower_bound({"cleanup", job.number, 0, ""});
  return first != warnings.end() && first->kind == "cleanup" && first->job == job.number;
}

bool History::any_wrong() const {
  return std::ranges::any_of(runs,
                             [](const auto& run) { return run.second.status >= Status::failed; }) ||
         std::ranges::any_of(passes, [](const auto& pass) { return pass.second.wrong; }) ||
         std::ranges::count(warnings, "cleanup", &Warning::kind) > 0;
}

bool may_hold_shifted_answers(const Environment& environment, const Job& job,
                              const RunRecord& run) {
  return environment.format < 4 && job.parts.task_program && run.timing == Timing::resumed;
}

std::set<Warning> doubts_about(const Plan& plan, const History& history) {
  std::set<Warning> doubts;
  for (const auto& [run, record] : history.runs) {
    const Job& job = plan.job_of(run);
    if (!job.parts.task_program || !record.is_complete() || record.tasks == 0) continue;
    if (is_wholly_audited(plan, history, job)) continue;
    const auto add = [&](const char* kind, std::string_view why) {
      doubts.insert({kind, job.number, 0,
                     fmt::format("the total of job {} ({}) is {}: {}; `boardbench audit DIR "
                                 "--percent 100` checks it",
                                 job.number, job.description, kind, why)});
    };
    if (job.fingerprint.unverified || may_hold_shifted_answers(plan.environment, job, record)) {
      add("unverified",
          "it was begun by version 2.0 and carried on, and that version could keep a stray line "
          "as an answer");
    } else if (job.fingerprint.unwitnessed) {
      add("unwitnessed",
          "its pieces finished no witness task in common, so it was not witnessed that one program "
          "ran them all");
    }
  }
  return doubts;
}

}  // namespace boardbench::plan
