#include "run/audit.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/system/log.hpp"
#include "core/text.hpp"
#include "run/runner.hpp"
#include "store/journal.hpp"
#include "store/tables.hpp"

namespace boardbench::run {
namespace {

namespace fs = std::filesystem;

/// Puts back what the sweep began with, and returns what was asked for in its place.
std::optional<double> restore_audit(Values& values, const Values& recorded) {
  const auto asked = values.given<double>("audit");
  if (asked.value_or(0) == 0 || asked == recorded.given<double>("audit")) return std::nullopt;
  values.erase("audit");
  if (recorded.contains("audit")) values["audit"] = recorded.at("audit");
  return asked;
}

bool has_finished(const plan::Plan& plan, const fs::path& folder) {
  const plan::History history = store::replay(read_file(folder / store::journal_file)).history;
  return history.fits(plan) && history.missing_runs(plan).empty() &&
         std::ranges::none_of(history.runs, [&](const auto& run) {
           return is_unfinished_count(plan.series_of(run.first), run.second);
         });
}

}  // namespace

void plan_later_audit(std::optional<double> percent, const store::Manifest& recorded,
                      plan::Request& request, plan::Environment& environment) {
  for (std::size_t index = 0; index < std::min(request.blocks.size(), recorded.blocks.size());
       ++index) {
    percent = std::max(percent,
                       restore_audit(request.blocks[index].values, recorded.blocks[index].values));
  }
  if (percent == 0) throw InputError("--percent must be above 0");
  if (percent && recorded.shard) {
    throw InputError(
        "a shard keeps the audit that it began with; merge the shards, and then give "
        "the merged folder to `boardbench audit`");
  }
  if (percent) environment.later_audit = *percent;
}

void check_can_be_audited(const plan::Plan& plan, const fs::path& path) {
  const std::string folder = path.string();
  if (std::ranges::none_of(plan.jobs,
                           [](const auto& job) { return job->parts.audit.has_value(); })) {
    throw InputError("{} holds no count that can be audited", folder);
  }
  if (has_finished(plan, path)) return;
  throw InputError("{} is unfinished; `boardbench status {}` shows how to continue it", folder,
                   shell_word(folder));
}

void begin_later_audit(const plan::Plan& plan, store::Store& store, const fs::path& folder) {
  const double percent = plan.environment.later_audit;
  if (percent == 0) return;
  if (percent < 100) {
    log::info(
        "the count kept no hashes of what these tasks gave, so this audit only tests the method; "
        "an audit of 100% also checks the recorded total");
  }
  const auto manifest = store::read_manifest(folder / store::manifest_file, plan.workloads);
  if (percent == manifest.environment.later_audit) return;
  plan::History reopened;
  for (auto [job, pass] : store.history().passes) {
    if (!plan.jobs.at(job - 1)->parts.audit || pass.wrong) continue;
    pass.finished = false;
    reopened.passes[job] = pass;
  }
  store.commit(reopened);  // First, so that no kill leaves a larger audit looking finished.
  store::note_later_audit(folder, percent);
}

}  // namespace boardbench::run
