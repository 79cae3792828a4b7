#pragma once

#include "store/findings/summary.hpp"

namespace boardbench::store {

/// Gives each row its speed-up, and the factors of its efficiency.
void add_scaling(Summary& rows);

}  // namespace boardbench::store
