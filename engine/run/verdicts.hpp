// What a summary allows one to say, in sentences.
#pragma once

#include <string>
#include <vector>

#include "store/summary.hpp"

namespace boardbench::run {

/// The reasons for which `--fail-above` fails the sweep.
std::vector<std::string> find_regressions(const store::Summary& summary);

/// Where one method ran with several choices of parameters: the best, and those that cannot be told
/// from it.
std::vector<std::string> name_best_choices(const store::Summary& summary);

/// How many rounds it takes, if some ratio or median of several runs lacks an interval for want of
/// them.
std::optional<std::string> explain_missing_intervals(const store::Summary& summary);

}  // namespace boardbench::run
