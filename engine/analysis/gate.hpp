// The gate: `--fail-above` ends a sweep with status 1 if a series is too much slower than another.
#pragma once

#include <string>
#include <vector>

#include "analysis/ranking.hpp"

namespace boardbench::analysis {

/// One message for each series that breaks `--fail-above`.
std::vector<std::string> find_regressions(const std::vector<Ranking>& rankings);

}  // namespace boardbench::analysis
