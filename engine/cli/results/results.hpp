// What a sweep prints.
#pragma once

#include "cli/arguments.hpp"
#include "store/findings/summary.hpp"

namespace boardbench::cli {

/// For people: a table for each workload, where its efficiency went, the rankings, and what can be
/// said about them.
void print_results(const store::Summary& summary, const store::History& history,
                   const Arguments& arguments);

}  // namespace boardbench::cli
