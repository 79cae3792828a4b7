#pragma once

#include "core/workload.hpp"

namespace boardbench::puzzles {

const Workload& workload();

}  // namespace boardbench::puzzles
