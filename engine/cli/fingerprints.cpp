#include "cli/fingerprints.hpp"

#include "core/error.hpp"

namespace boardbench::cli {

store::ChangedFiles changed_files(const Arguments& arguments) {
  return arguments.flags.is_on("same-search") ? store::ChangedFiles::trusted
                                              : store::ChangedFiles::refused;
}

void take_fingerprints(const Arguments& arguments, plan::Plan& plan) {
  if (arguments.flags.is_on("dry-run")) return;
  for (const auto& job : plan.jobs) {
    if (!job->parts.take_fingerprint) continue;
    const Fingerprint now = job->parts.take_fingerprint();
    if (const auto change = store::find_change(*job, now, changed_files(arguments))) {
      throw InputError("cannot carry on in {}: {}", arguments.out().value_or("").string(), *change);
    }
    if (!now.first_line.empty())
      plan.environment.fingerprints[job->number] = job->fingerprint = now;
  }
}

}  // namespace boardbench::cli
