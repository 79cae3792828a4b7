#include "workloads/queens/kernels/join/match.hpp"

#include "core/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "workloads/queens/kernels/join/match.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "workloads/queens/kernels/join/blocks_inl.hpp"
#include "workloads/queens/kernels/join/tiles_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::join::HWY_NAMESPACE {
namespace {

#if BOARDBENCH_BYTE_TABLES
using tiles::count;
#else
using blocks::count;
#endif

PairCounts match(const ShortHalves& blocked, const ShortHalves& queries, int width,
                 const std::stop_token& stop) {
  PairCounts pairs;
  for (std::size_t first = 0; first < blocked.size() && !stop.stop_requested();
       first += longest_piece) {
    for (std::size_t second = 0; second < queries.size(); second += longest_piece) {
      pairs = pairs + count(blocked.piece(first), queries.piece(second), width);
    }
  }
  return pairs;
}

}  // namespace
}  // namespace boardbench::queens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace boardbench::queens::join {

Match matcher(Isa isa) { return BOARDBENCH_FOR_ISA(isa, match); }

}  // namespace boardbench::queens::join
#endif
