// The command `command` and the config block [[command]], which time other programs.
#pragma once

#include "core/workload.hpp"

namespace boardbench::command {

const Workload& workload();

}  // namespace boardbench::command
