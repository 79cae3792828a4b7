// From the arguments to a checked plan. Nothing is written until everything is known to be in
// order.
#pragma once

#include "cli/arguments.hpp"

namespace boardbench::cli {

/// Throws InputError for options that do not go together, or that differ from the sweep to resume.
plan::Plan plan_for(const Arguments& arguments, const exec::Cluster& cluster);

}  // namespace boardbench::cli
