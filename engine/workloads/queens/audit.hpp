// Evidence for a count that nobody has published. After the timed run, a seeded sample of its tasks
// is counted twice more: by the kernel, and by an independent route. The timed run keeps only a
// sum, so it adds a hash of each sampled task's tally to that, which the recount must
// reproduce. So a fault that struck only once is caught too. A task that joins the sample after the
// run has no hash, but a recount of all tasks must add up to the run's tally.
#pragma once

#include <memory>
#include <string>

#include "core/audit.hpp"
#include "core/job.hpp"
#include "workloads/queens/kernels/problem.hpp"

namespace boardbench::queens {

/// The same tasks, of which the sampled ones add their hashes to the tally.
std::unique_ptr<TaskList> with_hashes(std::unique_ptr<TaskList> tasks, Audit audit);

/// Holds the kernel against the independent route, and writes a row of the audit's table.
std::unique_ptr<Auditor> make_auditor(const Job& job, const Problem& problem);

/// What `describe_audit` says, with the tasks that had no hash and those that were wrong.
std::string describe_recount(const Tally& pass, std::uint64_t tasks);

}  // namespace boardbench::queens
