// What a sweep prints.
#pragma once

#include "cli/listing.hpp"
#include "plan/plan.hpp"
#include "store/summary.hpp"

namespace boardbench::cli {

/// For people, a table for each workload, and what can be said about them.
void print_results(const store::Summary& summary, const store::History& history, Format format);

/// The runs in their order, for --dry-run.
Listing list_runs(const plan::Plan& plan);

/// Drops the parts of a setting that few sweeps vary, where all rows agree in them.
void hide_constant_settings(Listing& listing);

}  // namespace boardbench::cli
