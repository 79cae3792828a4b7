#include "workloads/queens/kernels/registry.hpp"

#include <array>

#include "workloads/queens/kernels/bitmask.hpp"
#include "workloads/queens/kernels/classic.hpp"
#include "workloads/queens/kernels/join/join.hpp"
#include "workloads/queens/kernels/join/plan.hpp"
#include "workloads/queens/kernels/parity/limits.hpp"
#include "workloads/queens/kernels/parity/parity.hpp"
#include "workloads/queens/kernels/simd.hpp"

namespace boardbench::queens {

std::span<const Kernel> kernels() {
  static constexpr std::array all{
      Kernel{.name = "classic",
             .summary = "textbook backtracking with three flag arrays",
             .revision = 1,
             .search = &classic_search,
             .least_default_depth = 3,
             .rows_per_task = 14},
      Kernel{.name = "bitmask",
             .summary = "scalar bit masks with mirror symmetry",
             .revision = 1,
             .search = &bitmask_search,
             .least_default_depth = 3,
             .rows_per_task = 15},
      Kernel{.name = "simd",
             .summary = "vector search with eight-fold symmetry",
             .revision = 1,
             .vectorised = true,
             .search = &simd_search,
             .least_default_depth = 4,
             .rows_per_task = 17},
      Kernel{.name = "join",
             .summary = "joins top and bottom halves; totals only",
             .revision = 2,
             .vectorised = true,
             .has_depth = false,
             .counts_first_row = false,
             .latest_revision = join::latest_revision,
             .split = join::split,
             .split_for_audit = join::split_for_audit,
             .memory_per_thread = join::memory_per_thread},
      Kernel{.name = "parity",
             .summary = "multiplies black placements by white ones; totals only",
             .revision = 1,
             .vectorised = true,
             .has_depth = false,
             .counts_first_row = false,
             .latest_revision = parity::latest_revision,
             .split = parity::split,
             .split_for_audit = parity::split_for_audit,
             .memory_per_thread = parity::memory_per_thread},
  };
  return all;
}

}  // namespace boardbench::queens
