// The order of work in a sweep: rounds of timed runs, and then the recording passes.
#pragma once

#include <vector>

#include "run/sweep.hpp"

namespace boardbench::run {

/// True for a job that is run once and timed out: it has no time to spoil, and can be carried on.
/// So can any run of tasks that failed.
bool is_unfinished_count(const plan::Series& series, const RunRecord& record);

/// The runs that have no record, and the unfinished counts that can now go further. Under the
/// same limit, those wait until nothing else is left.
std::vector<std::size_t> runs_to_do(const plan::Plan& plan, const store::History& history);

/// Throws InputError unless these runs have the ISAs, ranks, memory and devices that they need.
void check_fit(const plan::Plan& plan, const std::vector<std::size_t>& runs,
               const exec::Cluster& cluster, Devices& devices);

void check_isa(const Setting& setting, const exec::Machine& machine);

/// Runs the job's preparation, if any is left. False if it was stopped.
bool prepare(const Job& job, int threads, const std::stop_token& stop, Observer& observer);

void do_runs(const Sweep& sweep);

/// Does the recording passes that the store lacks. They come last, so that their writing does not
/// disturb a timed run.
void do_passes(const Sweep& sweep);

}  // namespace boardbench::run
