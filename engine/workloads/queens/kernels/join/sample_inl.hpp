// Finds the bits that two lists of masks share most often, for each Highway target.
#if defined(BOARDBENCH_QUEENS_JOIN_SAMPLE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BOARDBENCH_QUEENS_JOIN_SAMPLE_INL
#undef BOARDBENCH_QUEENS_JOIN_SAMPLE_INL
#else
#define BOARDBENCH_QUEENS_JOIN_SAMPLE_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <span>

#include "workloads/queens/kernels/join/cut.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::join::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A byte for each bit of a mask: byte b of word c is about bit 8 * b + c.
template <typename Word>
using BitWords = std::array<Word, 8>;
template <typename Word>
using BitBytes = std::array<std::uint8_t, sizeof(BitWords<Word>)>;

/// How many masks have each bit, among some evenly spaced vectors of them. Neighbours are alike,
/// but single masks would each cost a line of the cache.
template <typename Word>
class BitSample {
 public:
  /// The list is not empty, and lies in a `Buffer`.
  HWY_INLINE explicit BitSample(std::span<const Word> list)
      : length_(static_cast<float>(list.size())) {
    const std::size_t room = std::max(list.size(), lanes) - lanes;
    const std::size_t stride = room / (rounds * vectors_per_round);
    for (std::size_t round = 0; round < rounds; ++round)
      add(&list[round * stride], rounds * stride);
  }

  [[nodiscard]] HWY_INLINE BitBytes<Word> counts() const {
    return std::bit_cast<BitBytes<Word>>(counts_);
  }
  [[nodiscard]] HWY_INLINE Share share(int bit) const {
    const auto count = static_cast<float>(counts_[bit % 8] >> (bit / 8 * 8) & 0xff);
    return {.all = length_, .with = length_ * count * (1.0F / samples)};
  }

 private:
  /// Long masks are sampled singly: they choose the bits for many cuts at once.
  using Tag = hn::CappedTag<Word, sizeof(Word) == sizeof(ShortMask) ? 16 : 1>;
  static constexpr Tag tag{};
  static constexpr std::size_t lanes = hn::MaxLanes(tag);
  static constexpr std::size_t vectors_per_round = 15;  ///< A round counts in four bits.
  static constexpr std::size_t rounds = std::max<std::size_t>(2 * sizeof(Word) / lanes, 1);
  static constexpr std::size_t samples = rounds * vectors_per_round * lanes;
  static_assert(samples <= 0xff);

  HWY_INLINE void add(const Word* masks, std::size_t stride) {
    hn::Vec<Tag> nibbles[4];
    for (auto& sums : nibbles) sums = hn::Zero(tag);
#pragma GCC unroll 1
    for (std::size_t vector = 0; vector < vectors_per_round; ++vector) {
      auto bits = hn::LoadU(tag, masks + vector * stride);
      for (auto& sums : nibbles) {
        sums = hn::Add(sums, hn::And(bits, hn::Set(tag, ~Word{0} / 0xf)));
        bits = hn::ShiftRight<1>(bits);
      }
    }
    for (std::size_t bit = 0; bit < 4; ++bit) {
      counts_[bit] += sum_of_low_nibbles(nibbles[bit]);
      counts_[bit + 4] += sum_of_low_nibbles(hn::ShiftRight<4>(nibbles[bit]));
    }
  }

  static HWY_INLINE Word sum_of_low_nibbles(hn::Vec<Tag> bytes) {
    const auto nibbles = hn::And(bytes, hn::Set(tag, ~Word{0} / 0x11));
    if constexpr (lanes * vectors_per_round < 0x80) {
      return hn::GetLane(hn::SumOfLanes(tag, nibbles));
    } else {
      // This sum may reach the top bit, and GCC adds up the widest vectors as signed numbers.
      const hn::Half<Tag> half;
      const auto folded = hn::Add(LowerHalf(half, nibbles), UpperHalf(half, nibbles));
      return hn::GetLane(hn::SumOfLanes(half, folded));
    }
  }

  float length_;
  BitWords<Word> counts_{};
};

/// Yields bits in the order of how many sampled pairs share them, the busiest first.
template <typename Word>
class BusyBits {
 public:
  /// Only `eligible` bits come up.
  HWY_INLINE BusyBits(const BitSample<Word>& first, const BitSample<Word>& second, Word eligible) {
    const Bytes in_first = first.counts();
    const Bytes in_second = second.counts();
    for (std::size_t at = 0; at < ranks_.size(); ++at) {
      const int rank = (in_first[at] * in_second[at] + 1) * 64 + bits[at];
      ranks_[at] = rank * static_cast<int>(eligible >> bits[at] & 1);
    }
  }

  /// There must be one left.
  HWY_INLINE int next() {
    int best = 0;
    for (const int rank : ranks_) best = std::max(best, rank & -static_cast<int>(rank < bound_));
    bound_ = best;
    return best % 64;
  }

 private:
  using Bytes = BitBytes<Word>;

  /// The bit that each byte of a sample is about.
  static constexpr Bytes bits = [] {
    BitWords<Word> numbers{};
    for (Word bit = 0; bit < sizeof(Bytes); ++bit) numbers[bit % 8] |= bit << (bit / 8 * 8);
    return std::bit_cast<Bytes>(numbers);
  }();

  std::array<int, sizeof(Bytes)> ranks_;  ///< The number of pairs, above the bit's own number.
  int bound_ = 1 << 30;
};

}  // namespace boardbench::queens::join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
