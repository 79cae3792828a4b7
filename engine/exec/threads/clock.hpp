#pragma once

#include "core/run.hpp"

namespace boardbench::exec {

const Clock& system_clock();

/// The processor time that all threads of this process have used.
double process_cpu();

}  // namespace boardbench::exec
