#pragma once

#include "core/workload.hpp"

namespace boardbench::search {

const Workload& workload();

}  // namespace boardbench::search
