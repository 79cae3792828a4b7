#include "workloads/queens/kernels/parity/table.hpp"

#include "core/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "workloads/queens/kernels/parity/table.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "workloads/queens/kernels/parity/planes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::parity::HWY_NAMESPACE {
namespace {

using CountTag = hn::ScalableTag<std::uint32_t>;
constexpr CountTag count_tag;

/// Words that add up to the products of the two, lane by lane.
HWY_INLINE Words products(hn::Vec<CountTag> first, hn::Vec<CountTag> second) {
#if HWY_TARGET == HWY_SCALAR
  return hn::MulEven(first, second);
#else
  const auto odd_lanes = [](auto counts) HWY_ATTR {
    return hn::BitCast(count_tag, hn::ShiftRight<32>(hn::BitCast(word_tag, counts)));
  };
  return hn::Add(hn::MulEven(first, second), hn::MulEven(odd_lanes(first), odd_lanes(second)));
#endif
}

std::uint64_t multiply(const Table& heavy, const Table& light, const Table& weights) {
  Words sum = hn::Zero(word_tag);
  for (std::size_t row = 0; row < weights.rows(); ++row) {
    for (std::size_t at = 0; at < weights.columns(); at += hn::Lanes(count_tag)) {
      const auto weighted =
          hn::Mul(hn::Load(count_tag, light[row] + at), hn::Load(count_tag, weights[row] + at));
      sum = hn::Add(sum, products(hn::Load(count_tag, heavy[row] + at), weighted));
    }
  }
  return hn::GetLane(hn::SumOfLanes(word_tag, sum));
}

void copy_chosen(const std::uint32_t* row, std::span<const std::uint32_t> chosen,
                 std::span<std::uint32_t> to) {
  // A packed store writes a whole vector, so the cells that follow `to` are put back afterwards.
  std::uint32_t* const beyond = to.data() + to.size();
  const auto following = hn::Load(count_tag, beyond);
  std::uint32_t* end = to.data();
  for (std::size_t at = 0; at < chosen.size(); at += hn::Lanes(count_tag)) {
    const Pack<CountTag> some(hn::Ne(hn::LoadU(count_tag, &chosen[at]), hn::Zero(count_tag)));
    some.store(hn::Load(count_tag, row + at), end);
    end += some.count();
  }
  hn::Store(following, count_tag, beyond);
}

}  // namespace
}  // namespace boardbench::queens::parity::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace boardbench::queens::parity {

TableRoutines table_routines(Isa isa) {
  return {BOARDBENCH_FOR_ISA(isa, multiply), BOARDBENCH_FOR_ISA(isa, copy_chosen)};
}

}  // namespace boardbench::queens::parity
#endif
