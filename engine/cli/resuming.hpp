// `--resume`: the plan of a sweep that has begun, and what may differ from its beginning.
#pragma once

#include <optional>
#include <vector>

#include "cli/arguments.hpp"

namespace boardbench::cli {

/// Nothing if there is no sweep to resume. Throws InputError if the arguments ask for another.
std::optional<plan::Plan> resumed_plan(const Arguments& arguments, const plan::Environment& here);

/// The runs that the arguments' folder lacks, or all of the plan's. It changes nothing.
std::vector<std::size_t> runs_ahead(const Arguments& arguments, const plan::Plan& plan);

}  // namespace boardbench::cli
