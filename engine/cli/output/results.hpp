// What a sweep prints.
#pragma once

#include "analysis/conclusions.hpp"
#include "cli/arguments.hpp"

namespace boardbench::cli {

/// For people: a table for each workload, where its efficiency went, the rankings, and what can be
/// said about them.
void print_results(const analysis::Conclusions& conclusions, const plan::History& history,
                   const Arguments& arguments);

}  // namespace boardbench::cli
