// `--fail-above`.
#pragma once

#include <string>
#include <vector>

#include "store/findings/summary.hpp"

namespace boardbench::run {

/// The reasons for which it fails the sweep.
std::vector<std::string> find_regressions(const store::Summary& summary);

}  // namespace boardbench::run
