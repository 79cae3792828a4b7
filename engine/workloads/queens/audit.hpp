// Evidence for a count that nobody has published. After the timed run, a seeded sample of its tasks
// is counted twice more: by the kernel, and by an independent route. The timed run keeps only a
// sum, so it adds a fingerprint of each sampled task's tally to that, which the recount must
// reproduce. So a fault that struck only once is caught too. A task that joins the sample after the
// run has no fingerprint, but a recount of all tasks must add up to the run's tally.
#pragma once

#include <memory>
#include <string>

#include "core/audit.hpp"
#include "core/job.hpp"

namespace boardbench::queens {

/// The same tasks, of which the sampled ones add their fingerprints to the tally.
std::unique_ptr<TaskList> with_fingerprints(std::unique_ptr<TaskList> tasks, Audit audit);

/// Compares the two lists on the shard's part of the sample.
std::unique_ptr<Pass> make_audit_pass(const Job& job, Audit audit, double later_percent,
                                      Shard shard, std::unique_ptr<TaskList> counted,
                                      std::unique_ptr<TaskList> recounted);

/// "12 of 900 tasks (1.33%)", from the tally of the pass.
std::string describe_audit(const Tally& pass, std::uint64_t tasks);

}  // namespace boardbench::queens
