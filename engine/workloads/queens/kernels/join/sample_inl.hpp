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

/// How many of an evenly spaced sample of masks have each bit.
template <typename Word>
class BitSample {
 public:
  /// The list is not empty, and `samples` is at most 255.
  HWY_INLINE BitSample(std::span<const Word> list, std::size_t samples)
      : length_(static_cast<float>(list.size())) {
    const auto stride = static_cast<std::uint32_t>(list.size() / samples + 1);
    samples_ = (static_cast<std::uint32_t>(list.size()) + stride - 1) / stride;
    const hn::CappedTag<Word, 8> tag;
    constexpr std::size_t lanes = hn::MaxLanes(tag);
    const auto low_bits = hn::Set(tag, ~Word{0} / 0xff);
    hn::Vec<decltype(tag)> sums[8 / lanes];
    for (auto& sum : sums) sum = hn::Zero(tag);
    for (std::size_t at = 0; at < list.size(); at += stride) {
      auto bits = hn::Shr(hn::Set(tag, list[at]), hn::Iota(tag, 0));
      for (auto& sum : sums) {
        sum = hn::Add(sum, hn::And(bits, low_bits));
        bits = hn::ShiftRight<lanes>(bits);
      }
    }
    for (std::size_t at = 0; at < 8; at += lanes) hn::StoreU(sums[at / lanes], tag, &counts_[at]);
  }

  [[nodiscard]] HWY_INLINE BitBytes<Word> counts() const {
    return std::bit_cast<BitBytes<Word>>(counts_);
  }
  [[nodiscard]] HWY_INLINE Share share(int bit) const {
    const auto count = static_cast<float>(counts_[bit % 8] >> (bit / 8 * 8) & 0xff);
    return {.all = length_, .with = length_ * count / static_cast<float>(samples_)};
  }

 private:
  float length_;
  std::uint32_t samples_;
  BitWords<Word> counts_;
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
