#include "plan/history.hpp"

#include <algorithm>

namespace boardbench::plan {

void History::apply(const History& entry) {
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
  for (const auto& [job, pass] : entry.passes) passes[job] = pass;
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

bool History::any_wrong() const {
  return std::ranges::any_of(runs,
                             [](const auto& run) { return run.second.status >= Status::failed; }) ||
         std::ranges::any_of(passes, [](const auto& pass) { return pass.second.wrong; }) ||
         std::ranges::count(warnings, "cleanup", &Warning::kind) > 0;
}

}  // namespace boardbench::plan
