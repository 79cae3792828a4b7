// Work is only ever added to work that the same program did.
#pragma once

#include <optional>
#include <string>

#include "core/job.hpp"

namespace boardbench::store {

/// Whether the user vouches that changed files give the same results.
enum class ChangedFiles { refused, trusted };

/// Why work with the fingerprint `now` cannot be added to the job's. A file that has appeared since
/// is taken for an output.
std::optional<std::string> find_change(const Job& job, const Fingerprint& now, ChangedFiles files);

}  // namespace boardbench::store
