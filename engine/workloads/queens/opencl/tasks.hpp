#pragma once

#include <memory>

#include "core/tasks.hpp"
#include "workloads/queens/kernels/problem.hpp"
#include "workloads/queens/opencl/pipeline.hpp"

namespace boardbench::queens::opencl {

inline bool can_count(const Problem& problem) { return problem.kernel->name == "join"; }

/// The tasks of such a problem, with the CPU's numbers and tallies, for workers that count on
/// a device. They share its batches, so that any number of them fit its memory. The tasks that
/// `distinct` adds stay on the CPU.
std::unique_ptr<TaskList> split(const Setup& setup, const Problem& problem);

}  // namespace boardbench::queens::opencl
