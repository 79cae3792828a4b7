// The steps of a sweep: the checks before it, its rounds of timed runs, and its recording passes.
#pragma once

#include <vector>

#include "run/sweep.hpp"

namespace boardbench::run {

/// Whether the run may resume from its checkpoint. That holds for any run of tasks that failed, and
/// for one that timed out if its job is run only once, since its time then enters no statistic.
bool is_unfinished_count(const plan::Series& series, const RunRecord& record);

/// The runs that have no record, and the unfinished counts that can now go further. Under the
/// same limit, those wait until nothing else is left.
std::vector<std::size_t> runs_to_do(const plan::Plan& plan, const plan::History& history);

/// Throws InputError unless these runs have the ISAs, ranks, memory and devices that they need.
void check_fit(const plan::Plan& plan, const std::vector<std::size_t>& runs,
               const exec::Cluster& cluster, Devices& devices);

void check_isa(const Setting& setting, const exec::Machine& machine);

/// What would make the times misleading, as far as it shows before any run.
std::set<plan::Warning> warnings_before(const plan::Plan& plan, const exec::Cluster& cluster,
                                        bool optimised_build);

/// Runs the job's preparation, if any is left. False if it was stopped.
bool prepare(const Job& job, int threads, const std::stop_token& stop, Observer& observer);

void do_runs(Sweep& sweep);

/// Does the recording passes that the store lacks. They come last, so that their writing does not
/// disturb a timed run.
void do_passes(Sweep& sweep);

}  // namespace boardbench::run
