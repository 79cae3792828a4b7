#pragma once

#include <functional>

#include "plan/request.hpp"

namespace boardbench::plan {

/// Visits every setting that a resolved block asks of the job. An axis that does not apply to the
/// job, as ISAs do not to scalar code, gives one setting.
void for_each_setting(const Block& block, const Job& job,
                      const std::function<void(const Setting&)>& visit);

}  // namespace boardbench::plan
