#pragma once

#include "cli/arguments.hpp"

namespace boardbench::cli {

/// A config or a manifest may be somebody else's. Throws InputError if it would start programs
/// without `--allow-commands`.
void check_commands_allowed(const Arguments& arguments, const plan::Plan& plan);

}  // namespace boardbench::cli
