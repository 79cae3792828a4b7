// What matching and cutting cost on each Highway target. The unit is the comparison of as many
// pairs as a vector has bits.
#if defined(BOARDBENCH_QUEENS_JOIN_COSTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BOARDBENCH_QUEENS_JOIN_COSTS_INL
#undef BOARDBENCH_QUEENS_JOIN_COSTS_INL
#else
#define BOARDBENCH_QUEENS_JOIN_COSTS_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <cstddef>

#include "workloads/queens/kernels/join/cut.hpp"
#include "workloads/queens/kernels/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::join::HWY_NAMESPACE {

inline constexpr int vector_bits =
    64 * hwy::HWY_NAMESPACE::MaxLanes(hwy::HWY_NAMESPACE::ScalableTag<Mask>());

struct Costs {
  std::size_t block_size = vector_bits;  ///< The masks that are tabulated together.
  float tabulating = 150;                ///< For each block, as much as this many more queries.
  float slicing = 0;                     ///< For each query.
  float starting = 0;
  float scale = 1;         ///< Of `splitting_cost`.
  std::size_t least_part;  ///< About how long two lists must be for a cut to pay.
};

/// Fitted on Zen 5, to whole tasks of sizes 18 to 20.
inline constexpr Costs costs =
    BOARDBENCH_BYTE_TABLES ? Costs{.block_size = 8,
                                   .tabulating = 110,
                                   .slicing = 0.2F,
                                   .starting = 60,
                                   .scale = 0.57F,
                                   .least_part = 1024}
    : vector_bits == 512   ? Costs{.scale = 0.6F, .least_part = 1300}
    : vector_bits == 256   ? Costs{.tabulating = 130, .scale = 0.97F, .least_part = 900}
    : vector_bits == 128   ? Costs{.tabulating = 130, .scale = 1.55F, .least_part = 500}
                           : Costs{.scale = 2.7F, .least_part = 500};

HWY_INLINE float match_cost(std::size_t blocked, std::size_t queries) {
  const auto tabulated = static_cast<float>(hwy::RoundUpTo(blocked, costs.block_size));
  const auto asked = static_cast<float>(queries);
  return tabulated / vector_bits * (costs.tabulating + asked) + costs.slicing * asked +
         costs.starting;
}

/// Whether lists of these lengths are better cut than matched.
HWY_INLINE bool cut_pays(std::size_t first, std::size_t second) {
  if (std::max(first, second) <= costs.block_size) return false;  // Each part would take a block.
  const float cutting =
      costs.scale * splitting_cost(static_cast<float>(first), static_cast<float>(second));
  return cutting < std::min(match_cost(first, second), match_cost(second, first));
}

}  // namespace boardbench::queens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
