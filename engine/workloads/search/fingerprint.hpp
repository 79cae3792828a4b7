#pragma once

#include "core/parts.hpp"
#include "workloads/search/conversation.hpp"

namespace boardbench::search {

/// Reads the program and the files among its arguments, and starts a copy for its first line.
/// Throws InputError if there is no such program, and TaskFault if it misbehaves.
Fingerprint fingerprint_of(const Launch& launch);

}  // namespace boardbench::search
