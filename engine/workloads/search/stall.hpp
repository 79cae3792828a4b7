#pragma once

#include <sys/types.h>

namespace boardbench::search {

/// True if the keeper's program can do nothing until it gets more input: one of its threads reads
/// that, and all the others wait for each other. False if the system does not tell.
bool needs_input(pid_t keeper);

}  // namespace boardbench::search
