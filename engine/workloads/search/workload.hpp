// The command `search` and the config block [[search]]: their options, and the jobs that they make.
#pragma once

#include "core/workload.hpp"

namespace boardbench::search {

const Workload& workload();

}  // namespace boardbench::search
