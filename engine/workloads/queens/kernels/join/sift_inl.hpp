// The passes over a list of masks that splitting is made of, for each Highway target.
#if defined(BOARDBENCH_QUEENS_JOIN_SIFT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BOARDBENCH_QUEENS_JOIN_SIFT_INL
#undef BOARDBENCH_QUEENS_JOIN_SIFT_INL
#else
#define BOARDBENCH_QUEENS_JOIN_SIFT_INL
#endif

#include <hwy/highway.h>

#include <span>

#include "workloads/queens/kernels/join/mask.hpp"
#include "workloads/queens/kernels/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::join::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using queens::HWY_NAMESPACE::are_disjoint;
using queens::HWY_NAMESPACE::Pack;
using queens::HWY_NAMESPACE::select_bits;

using Tag = hn::ScalableTag<ShortMask>;
inline constexpr Tag tag;

/// Copies a bit over a lower one that is no longer needed. The original can stay: a clash there is
/// a clash in the copy too.
struct BitMove {
  int from;
  int to;

  [[nodiscard]] HWY_INLINE hn::Vec<Tag> target() const { return hn::Set(tag, ShortMask{1} << to); }
  [[nodiscard]] HWY_INLINE hn::Vec<Tag> apply(hn::Vec<Tag> masks) const {
    return select_bits(target(), hn::ShiftRightSame(masks, from - to), masks);
  }
};

HWY_INLINE std::size_t ties_with(const ShortHalves& list, int bit) {
  ShortMask count = 0;
  for (const ShortMask mask : list.tied()) count += mask >> bit & 1;
  return count;
}

/// Fills the lanes just past the end of the list, so that a pass needs no special last step.
HWY_INLINE void pad(std::span<ShortMask> list, ShortMask filler) {
  hn::StoreU(hn::Set(tag, filler), tag, list.data() + list.size());
}

/// Takes the masks that have the bit `move.to` out of the list, closes the gaps, and returns their
/// copies at `out`. The move is applied to both parts, which keep their order.
HWY_INLINE ShortHalves move_those_with(ShortHalves& list, const BitMove move,
                                       ShortMask* const out) {
  const std::size_t ties = ties_with(list, move.to);
  const std::span<ShortMask> all = list.masks;
  pad(all, 0);
  std::size_t taken = 0;
  for (std::size_t at = 0; at < all.size(); at += hn::Lanes(tag)) {
    const auto masks = hn::Load(tag, &all[at]);
    const auto has_bit = hn::TestBit(masks, move.target());
    const auto moved = move.apply(masks);
    const Pack<Tag> with(has_bit);
    with.store(moved, out + taken);
    Pack<Tag>(hn::Not(has_bit)).store(moved, &all[at - taken]);
    taken += with.count();
  }
  list = {all.first(all.size() - taken), list.ties - ties};
  return {{out, taken}, ties};
}

/// Copies the masks that lack the bit `move.to` to `out`, in their order. The move is applied to
/// the list and to the copies.
HWY_INLINE ShortHalves copy_those_without(const ShortHalves& list, const BitMove move,
                                          ShortMask* const out) {
  const std::size_t ties = list.ties - ties_with(list, move.to);
  const std::span<ShortMask> all = list.masks;
  pad(all, ~ShortMask{0});
  std::size_t copied = 0;
  for (std::size_t at = 0; at < all.size(); at += hn::Lanes(tag)) {
    const auto masks = hn::Load(tag, &all[at]);
    const Pack<Tag> without(are_disjoint(masks, move.target()));
    const auto moved = move.apply(masks);
    hn::Store(moved, tag, &all[at]);
    without.store(moved, out + copied);
    copied += without.count();
  }
  return {{out, copied}, ties};
}

}  // namespace boardbench::queens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
