#include "workloads/queens/kernels/join/keys.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "core/dispatch.hpp"
#include "workloads/queens/kernels/join/buckets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "workloads/queens/kernels/join/keys.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "workloads/queens/kernels/join/sample_inl.hpp"
#include "workloads/queens/kernels/lanes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::join::HWY_NAMESPACE {
namespace {

using queens::HWY_NAMESPACE::Pack;
using Tag = hn::ScalableTag<Mask>;
using Vector = hn::Vec<Tag>;
constexpr Tag tag;
constexpr std::size_t lanes = hn::MaxLanes(tag);

/// A step takes several vectors, which share the cost of looping over the moves.
constexpr std::size_t vectors_per_step = 4;
using Step = Vector[vectors_per_step];

/// Closes the gaps between some bits, by moving the highest into them. Bits that move equally far
/// move together.
class Squeeze {
 public:
  explicit Squeeze(Mask bits) {
    const Mask low = (Mask{1} << std::popcount(bits)) - 1;
    staying_ = bits & low;
    for (Mask gaps = low & ~bits, high = bits & ~low; gaps != 0; ++count_) {
      const Move move = moves_[count_] = largest_move(high, gaps);
      gaps ^= move.targets;
      high ^= move.targets << move.distance;
    }
  }

  HWY_INLINE void apply(const Step& masks, Step& out) const {
    for (std::size_t at = 0; at < vectors_per_step; ++at)
      out[at] = hn::And(masks[at], hn::Set(tag, staying_));
    for (const Move& move : std::span(moves_).first(count_)) {
      const Vector targets = hn::Set(tag, move.targets);
      for (std::size_t at = 0; at < vectors_per_step; ++at) {
        out[at] = hn::OrAnd(out[at], hn::ShiftRightSame(masks[at], move.distance), targets);
      }
    }
  }

 private:
  struct Move {
    Mask targets;
    int distance;
  };

  /// Of the moves that fill the lowest gap, the one that fills the most.
  static Move largest_move(Mask high, Mask gaps) {
    Move best{};
    for (Mask untried = high; untried != 0; untried &= untried - 1) {
      const int distance = std::countr_zero(untried) - std::countr_zero(gaps);
      const Mask targets = high >> distance & gaps;
      if (std::popcount(targets) > std::popcount(best.targets)) best = {targets, distance};
    }
    return best;
  }

  Mask staying_;
  std::array<Move, 32> moves_;
  std::size_t count_ = 0;
};

HWY_INLINE void load(const Mask* from, Step& masks) {
  for (std::size_t at = 0; at < vectors_per_step; ++at)
    masks[at] = hn::LoadU(tag, from + at * lanes);
}

Mask busiest_bits(std::span<const Mask> first, std::span<const Mask> second, Mask eligible,
                  int count) {
  if (count == 0) return 0;
  BusyBits busy{BitSample(first), BitSample(second), eligible};
  Mask bits = 0;
  for (int found = 0; found < count; ++found) bits |= Mask{1} << busy.next();
  return bits;
}

void add_keys(std::span<Mask> list, Mask key, Mask rest) {
  const Squeeze squeeze_key(key);
  const Squeeze squeeze_rest(rest);
  for (Mask* step = list.data(); step < list.data() + list.size();
       step += vectors_per_step * lanes) {
    Step masks;
    Step keys;
    Step rests;
    load(step, masks);
    squeeze_key.apply(masks, keys);
    squeeze_rest.apply(masks, rests);
    for (std::size_t at = 0; at < vectors_per_step; ++at) {
      hn::StoreU(hn::Or(hn::ShiftLeft<key_shift>(keys[at]), rests[at]), tag, step + at * lanes);
    }
  }
}

/// Copies the masks that follow the pattern, squeezed, and returns the end of the copies.
template <bool admits_all>
HWY_INLINE ShortMask* copy(std::span<const Mask> list, Pattern pattern, const Squeeze& squeeze,
                           ShortMask* out) {
  const hn::Rebind<ShortMask, Tag> short_tag;
  const Vector decided = hn::Set(tag, pattern.taken | pattern.vacant);
  const Vector taken = hn::Set(tag, pattern.taken);
  const Mask* step = list.data();
  for (; step < list.data() + list.size(); step += vectors_per_step * lanes) {
    Step masks;
    Step squeezed;
    load(step, masks);
    squeeze.apply(masks, squeezed);
    for (std::size_t at = 0; at < vectors_per_step; ++at) {
      const Pack<Tag> admitted(hn::Eq(hn::And(masks[at], decided), taken));
      const Vector copied = admits_all ? squeezed[at] : admitted.apply(squeezed[at]);
      hn::StoreU(hn::TruncateTo(short_tag, copied), short_tag, out);
      out += admits_all ? lanes : admitted.count();
    }
  }
  const auto admits = [&](Mask mask) { return admits_all || pattern.admits(mask); };
  return out - std::count_if(list.data() + list.size(), step, admits);  // They lie past the end.
}

ShortHalves shorten(const LongHalves& list, Pattern pattern, Mask kept, ShortMask* out) {
  const Squeeze squeeze(kept);
  if ((pattern.taken | pattern.vacant) == 0) {
    return {{out, copy<true>(list.masks, pattern, squeeze, out)}, list.ties};
  }
  ShortMask* const lesser = copy<false>(list.tied(), pattern, squeeze, out);
  return {{out, copy<false>(list.lesser(), pattern, squeeze, lesser)},
          static_cast<std::size_t>(lesser - out)};
}

int cuts_worth_filtering() { return lanes >= 4 ? 2 : 1; }

}  // namespace
}  // namespace boardbench::queens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace boardbench::queens::join {

KeyPasses::KeyPasses(Isa isa)
    : busiest_bits(BOARDBENCH_FOR_ISA(isa, busiest_bits)),
      add_keys(BOARDBENCH_FOR_ISA(isa, add_keys)),
      shorten(BOARDBENCH_FOR_ISA(isa, shorten)),
      cuts_worth_filtering(BOARDBENCH_FOR_ISA(isa, cuts_worth_filtering)()) {}

}  // namespace boardbench::queens::join
#endif
