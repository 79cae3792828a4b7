#pragma once

#include "core/workload.hpp"

namespace boardbench::command {

const Workload& workload();

}  // namespace boardbench::command
