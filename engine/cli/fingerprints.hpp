#pragma once

#include "cli/arguments.hpp"
#include "store/fingerprints.hpp"

namespace boardbench::cli {

store::ChangedFiles changed_files(const Arguments& arguments);

/// Starts the programs of those jobs that have a fingerprint, unless this is a dry run. Throws
/// InputError if one has changed since the sweep began.
void take_fingerprints(const Arguments& arguments, plan::Plan& plan);

}  // namespace boardbench::cli
