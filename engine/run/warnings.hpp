// What would make a sweep's times misleading. Each warning names a remedy.
#pragma once

#include <set>
#include <vector>

#include "exec/threads/machine.hpp"
#include "store/findings/summary.hpp"
#include "store/history.hpp"

namespace boardbench::run {

std::set<store::Warning> warnings_before(const plan::Plan& plan, const exec::Cluster& cluster,
                                         bool optimised_build);

/// Those that follow from the times.
std::vector<store::Warning> warnings_after(const store::Summary& summary,
                                           const store::History& history);

/// Logs the first warning of each kind, however large the sweep, and how many others there are.
void log_warnings(const std::set<store::Warning>& warnings);

}  // namespace boardbench::run
