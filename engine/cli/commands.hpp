// Each command returns the program's exit status.
#pragma once

#include "cli/arguments.hpp"
#include "exec/threads/machine.hpp"
#include "plan/plan.hpp"

namespace boardbench::cli {

/// `sweep`, and each workload's own command, which is a sweep of one block.
int measure(const Arguments& arguments);
/// The same with `--estimate`.
int estimate(const Arguments& arguments, const plan::Plan& plan, const exec::Cluster& cluster);
/// The same with `--dry-run`.
int dry_run(const Arguments& arguments, const plan::Plan& plan);
int merge(const Arguments& arguments);
int status(const Arguments& arguments);
int info(Workloads workloads);

}  // namespace boardbench::cli
