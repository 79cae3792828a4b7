// Vector operations that Highway 1.0 lacks or does slowly, for each of its targets.
#if defined(BOARDBENCH_QUEENS_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BOARDBENCH_QUEENS_LANES_INL
#undef BOARDBENCH_QUEENS_LANES_INL
#else
#define BOARDBENCH_QUEENS_LANES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The bits of `yes` where `choice` has a one, and those of `no` elsewhere.
template <typename Vector>
HWY_INLINE Vector select_bits(Vector choice, Vector yes, Vector no) {
  return hn::Xor(no, hn::And(choice, hn::Xor(yes, no)));
}

/// The lanes in which the two share no bit. AVX-512 has one instruction for it, which GCC misses.
template <typename Vector>
HWY_INLINE auto are_disjoint(Vector first, Vector second) {
  using Tag = hn::DFromV<Vector>;
#if HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX3_DL
  if constexpr (sizeof(hn::TFromD<Tag>) == sizeof(std::uint32_t)) {
    return hn::Mask<Tag>{_mm512_testn_epi32_mask(first.raw, second.raw)};
  } else {
    return hn::Mask<Tag>{_mm512_testn_epi64_mask(first.raw, second.raw)};
  }
#else
  return hn::Eq(hn::And(first, second), hn::Zero(Tag()));
#endif
}

/// The ones in each word of 64 bits. With no instruction for it, Highway 1.0 adds up the bytes of
/// a vector by shifts, and has GCC call a function for a single word.
template <typename Vector>
HWY_INLINE auto ones_by_word(Vector vector) {
#if HWY_TARGET == HWY_AVX3_DL
  return hn::PopulationCount(hn::BitCast(hn::ScalableTag<std::uint64_t>(), vector));
#elif HWY_TARGET == HWY_SCALAR
  constexpr std::uint64_t all = ~std::uint64_t{0};
  std::uint64_t ones = hn::GetLane(vector);
  ones -= ones >> 1 & all / 3;
  ones = (ones & all / 5) + (ones >> 2 & all / 5);
  ones = (ones + (ones >> 4)) & all / 17;
  return hn::Set(hn::ScalableTag<std::uint64_t>(), ones * (all / 255) >> 56);
#else
  return hn::SumsOf8(hn::PopulationCount(hn::BitCast(hn::ScalableTag<std::uint8_t>(), vector)));
#endif
}

#undef BOARDBENCH_BYTE_TABLES
#define BOARDBENCH_BYTE_TABLES (HWY_TARGET == HWY_AVX3_DL)
#if BOARDBENCH_BYTE_TABLES

/// Looks up 64 bytes at once among 64 entries, by the low six bits of each.
struct ByteTable {
  using Bytes = hn::Vec<hn::ScalableTag<std::uint8_t>>;

  HWY_INLINE Bytes operator[](Bytes indices) const {
    return {_mm512_permutexvar_epi8(indices.raw, entries.raw)};
  }

  Bytes entries;
};

/// In each word, bit i of byte j becomes bit 7 - j of byte i. Every processor of this target has
/// the instruction, but Highway 1.0 does not tell the compiler so.
HWY_INLINE ByteTable::Bytes transpose_bits(ByteTable::Bytes words) {
  const auto identity = hn::Set(hn::ScalableTag<std::uint64_t>(), 0x8040'2010'0804'0201);
  asm("vgf2p8affineqb $0, %0, %1, %0" : "+v"(words.raw) : "v"(identity.raw));
  return words;
}

/// Keeps GCC from loading a vector again for each use.
HWY_INLINE ByteTable::Bytes in_register(ByteTable::Bytes vector) {
  asm("" : "+v"(vector.raw));
  return vector;
}

#endif

// `Pack<Tag>(chosen).apply(vector)` has the `count()` chosen lanes at its front, in order. `store`
// writes all of it: buffers need a vector's room to spare.

#if HWY_TARGET == HWY_SCALAR

template <typename Tag>
class Pack {
 public:
  HWY_INLINE explicit Pack(hn::Mask<Tag> chosen) : count_(hn::CountTrue(Tag(), chosen)) {}

  [[nodiscard]] HWY_INLINE std::size_t count() const { return count_; }
  HWY_INLINE void store(hn::Vec<Tag> vector, hn::TFromD<Tag>* to) const {
    hn::StoreU(apply(vector), Tag(), to);
  }
  [[nodiscard]] HWY_INLINE hn::Vec<Tag> apply(hn::Vec<Tag> vector) const { return vector; }

 private:
  std::size_t count_;
};

#elif HWY_TARGET == HWY_AVX3 || HWY_TARGET == HWY_AVX3_DL

/// Highway 1.0 copies a table to the stack for 64-bit lanes. It also zeroes the lanes left over,
/// for which Zen 5 waits on the register's last value. CompressStore is microcoded on Zen 4.
template <typename Tag>
class Pack {
 public:
  HWY_INLINE explicit Pack(hn::Mask<Tag> chosen) : chosen_(chosen) {}

  [[nodiscard]] HWY_INLINE std::size_t count() const { return hn::CountTrue(Tag(), chosen_); }
  HWY_INLINE void store(hn::Vec<Tag> vector, hn::TFromD<Tag>* to) const {
    hn::StoreU(apply(vector), Tag(), to);
  }
  [[nodiscard]] HWY_INLINE hn::Vec<Tag> apply(hn::Vec<Tag> vector) const {
    if constexpr (sizeof(hn::TFromD<Tag>) == sizeof(std::uint32_t)) {
      return {_mm512_mask_compress_epi32(vector.raw, chosen_.raw, vector.raw)};
    } else {
      return {_mm512_mask_compress_epi64(vector.raw, chosen_.raw, vector.raw)};
    }
  }

 private:
  hn::Mask<Tag> chosen_;
};

#else

/// For each choice among `lanes` lanes, the order of 32-bit words that brings them to the front.
template <int lanes, int words_per_lane>
alignas(HWY_MAX_BYTES) inline constexpr auto pack_orders = [] {
  std::array<std::array<std::int32_t, lanes * words_per_lane>, 1 << lanes> orders{};
  for (int chosen = 0; chosen < 1 << lanes; ++chosen) {
    int filled = 0;
    for (int word = 0; word < lanes * words_per_lane; ++word) {
      if ((chosen >> (word / words_per_lane) & 1) != 0) orders[chosen][filled++] = word;
    }
  }
  return orders;
}();

/// With no instruction for it, Highway 1.0's Compress copies its table to the stack at each call.
template <typename Tag>
class Pack {
 public:
  HWY_INLINE explicit Pack(hn::Mask<Tag> chosen) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(Tag(), chosen, bytes.data());
    chosen_ = bytes[0];
  }

  [[nodiscard]] HWY_INLINE std::size_t count() const { return std::popcount(chosen_); }

  HWY_INLINE void store(hn::Vec<Tag> vector, hn::TFromD<Tag>* to) const {
    hn::StoreU(apply(vector), Tag(), to);
  }
  [[nodiscard]] HWY_INLINE hn::Vec<Tag> apply(hn::Vec<Tag> vector) const {
    const hn::Repartition<std::uint32_t, Tag> words;
    constexpr int lanes = hn::MaxLanes(Tag());
    const auto& orders = pack_orders<lanes, hn::MaxLanes(words) / lanes>;
    const auto order = hn::SetTableIndices(words, orders[chosen_].data());
    return hn::BitCast(Tag(), hn::TableLookupLanes(hn::BitCast(words, vector), order));
  }

 private:
  unsigned chosen_;
};

#endif

}  // namespace boardbench::queens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
