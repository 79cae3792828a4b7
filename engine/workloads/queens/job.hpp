#pragma once

#include <memory>
#include <optional>

#include "core/job.hpp"
#include "workloads/queens/audit.hpp"
#include "workloads/queens/kernels/problem.hpp"

namespace boardbench::queens {

/// The problem as the engine sees it. Its revision must be set.
std::unique_ptr<TaskJob> make_job(const Problem& problem,
                                  std::optional<Audit> audit = std::nullopt);

}  // namespace boardbench::queens
