#pragma once

#include <algorithm>
#include <string_view>

#include "workloads/queens/kernels/problem.hpp"

namespace boardbench::testing {

inline const queens::Kernel& kernel_named(std::string_view name) {
  return *std::ranges::find(queens::kernels(), name, &queens::Kernel::name);
}

inline queens::Problem default_job(const queens::Kernel& kernel, int size, bool distinct = false) {
  return {size, &kernel, queens::default_split_depth(kernel, size), distinct};
}

}  // namespace boardbench::testing
