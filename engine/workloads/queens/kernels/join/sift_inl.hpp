// The passes over a list of masks that splitting is made of, for each Highway target.
#if defined(BOARDBENCH_QUEENS_JOIN_SIFT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BOARDBENCH_QUEENS_JOIN_SIFT_INL
#undef BOARDBENCH_QUEENS_JOIN_SIFT_INL
#else
#define BOARDBENCH_QUEENS_JOIN_SIFT_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "workloads/queens/kernels/join/mask.hpp"
#include "workloads/queens/kernels/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::join::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using queens::HWY_NAMESPACE::Pack;
using queens::HWY_NAMESPACE::select_bits;

/// Copies a bit over a lower one that is no longer needed. The original can stay: a clash there is
/// a clash in the copy too.
struct BitMove {
  int from;
  int to;

  template <typename Tag>
  [[nodiscard]] HWY_INLINE hn::Vec<Tag> apply(Tag tag, hn::Vec<Tag> masks) const {
    return select_bits(target(tag), hn::ShiftRightSame(masks, from - to), masks);
  }

  template <typename Tag>
  [[nodiscard]] HWY_INLINE hn::Vec<Tag> target(Tag tag) const {
    return hn::Set(tag, hn::TFromD<Tag>{1} << to);
  }
};

/// Closes two of the gaps between the bits that matter. Every task has two: the queen of an edge
/// column is in one half or the other, which leaves one of the outermost diagonals uncontested.
struct Squeeze {
  explicit Squeeze(Mask contested) {
    for (BitMove& move : moves) {
      if ((contested & (contested + 1)) == 0) break;
      move = {.from = 63 - std::countl_zero(contested), .to = std::countr_one(contested)};
      contested ^= Mask{1} << move.from | Mask{1} << move.to;
    }
    width = 64 - std::countl_zero(contested);
  }

  std::array<BitMove, 2> moves{};
  int width;
};

/// Returns the end of the copy.
template <typename Word>
Word* copy_squeezed(std::span<const Mask> list, const Squeeze squeeze, Word* out) {
  const hn::ScalableTag<Mask> tag;
  const hn::Rebind<Word, decltype(tag)> out_tag;
  for (std::size_t at = 0; at < list.size(); at += hn::Lanes(tag)) {
    auto masks = hn::LoadU(tag, &list[at]);
    for (const BitMove move : squeeze.moves) masks = move.apply(tag, masks);
    if constexpr (sizeof(Word) < sizeof(Mask)) {
      hn::StoreU(hn::TruncateTo(out_tag, masks), out_tag, out + at);
    } else {
      hn::StoreU(masks, tag, out + at);
    }
  }
  return out + list.size();
}

/// How many of a sample of masks have each bit.
class BitCounts {
 public:
  [[nodiscard]] int operator[](int bit) const { return counters[bit % 8] >> (bit / 8 * 8) & 0xff; }

  /// Byte b of counter c counts bit 8 * b + c.
  std::array<Mask, 8> counters;
};

template <typename Word>
BitCounts sample_bits(std::span<Word> list) {
  constexpr std::size_t samples = 80;
  const hn::ScalableTag<Mask> tag;
  const auto low_bits = hn::Set(tag, 0x0101010101010101);
  const std::size_t stride = (list.size() + samples - 1) / samples;
  BitCounts counts;
  for (std::size_t first = 0; first < counts.counters.size(); first += hn::Lanes(tag)) {
    const auto shifts = hn::Iota(tag, first);
    auto sums = hn::Zero(tag);
    for (std::size_t at = 0; at < list.size(); at += stride) {
      sums = hn::Add(sums, hn::And(hn::Shr(hn::Set(tag, list[at]), shifts), low_bits));
    }
    hn::StoreU(sums, tag, &counts.counters[first]);
  }
  return counts;
}

/// Fills the lanes just past the end of the list, so that a pass needs no special last step.
template <typename Word>
HWY_INLINE void pad(std::span<Word> list, Word filler) {
  const hn::ScalableTag<Word> tag;
  hn::StoreU(hn::Set(tag, filler), tag, list.data() + list.size());
}

/// Takes the masks that have the bit `move.to` out of the list, closes the gaps, and returns the
/// end of their copies. The move is applied to both parts.
template <typename Word>
Word* move_those_with(std::span<Word> list, BitMove move, Word* out) {
  using Tag = hn::ScalableTag<Word>;
  const Tag tag;
  pad(list, Word{0});
  Word* rest = list.data();
  for (std::size_t at = 0; at < list.size(); at += hn::Lanes(tag)) {
    const auto masks = hn::Load(tag, &list[at]);
    const auto has_bit = hn::TestBit(masks, move.target(tag));
    const auto moved = move.apply(tag, masks);
    const Pack<Tag> with(has_bit);
    with.store(moved, out);
    Pack<Tag>(hn::Not(has_bit)).store(moved, rest);
    out += with.count();
    rest += hn::Lanes(tag) - with.count();
  }
  return out;
}

/// Copies the masks that lack the bit `move.to`, and returns the end of the copies. The move is
/// applied to the list and to the copies.
template <typename Word>
Word* copy_those_without(std::span<Word> list, BitMove move, Word* out) {
  using Tag = hn::ScalableTag<Word>;
  const Tag tag;
  pad(list, ~Word{0});
  for (std::size_t at = 0; at < list.size(); at += hn::Lanes(tag)) {
    const auto masks = hn::Load(tag, &list[at]);
    const Pack<Tag> without(hn::Eq(hn::And(masks, move.target(tag)), hn::Zero(tag)));
    const auto moved = move.apply(tag, masks);
    hn::Store(moved, tag, &list[at]);
    without.store(moved, out);
    out += without.count();
  }
  return out;
}

}  // namespace boardbench::queens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
