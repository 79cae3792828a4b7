#pragma once

#include "core/workload.hpp"

namespace boardbench::sudoku {

const Workload& workload();

}  // namespace boardbench::sudoku
