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
#include <type_traits>

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The bits of `yes` where `choice` has a one, and those of `no` elsewhere.
template <typename Vector>
HWY_INLINE Vector select_bits(Vector choice, Vector yes, Vector no) {
  return hn::Xor(no, hn::And(choice, hn::Xor(yes, no)));
}

// `Pack<Tag>(chosen).store(vector, to)` writes the `count()` chosen lanes, in order, and may write
// up to a whole vector: buffers need that much room to spare.

#if HWY_TARGET == HWY_SCALAR

template <typename Tag>
class Pack {
 public:
  HWY_INLINE explicit Pack(hn::Mask<Tag> chosen) : count_(hn::CountTrue(Tag(), chosen)) {}

  [[nodiscard]] HWY_INLINE std::size_t count() const { return count_; }
  HWY_INLINE void store(hn::Vec<Tag> vector, hn::TFromD<Tag>* to) const {
    hn::StoreU(vector, Tag(), to);
  }

 private:
  std::size_t count_;
};

#elif HWY_MAX_BYTES == 64

/// Compresses 32-bit words, since Highway 1.0 copies a table to the stack for wider lanes. It
/// avoids CompressStore, which is microcoded on Zen 4.
template <typename Tag>
class Pack {
  using Words = hn::Repartition<std::uint32_t, Tag>;

 public:
  HWY_INLINE explicit Pack(hn::Mask<Tag> chosen) : count_(hn::CountTrue(Tag(), chosen)) {
    if constexpr (std::is_same_v<Tag, Words>) {
      words_ = chosen;
    } else {
      words_ = hn::MaskFromVec(hn::BitCast(Words(), hn::VecFromMask(Tag(), chosen)));
    }
  }

  [[nodiscard]] HWY_INLINE std::size_t count() const { return count_; }
  HWY_INLINE void store(hn::Vec<Tag> vector, hn::TFromD<Tag>* to) const {
    hn::StoreU(hn::BitCast(Tag(), hn::Compress(hn::BitCast(Words(), vector), words_)), Tag(), to);
  }

 private:
  std::size_t count_;
  hn::Mask<Words> words_;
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
    const hn::Repartition<std::uint32_t, Tag> words;
    const auto& orders = pack_orders<hn::MaxLanes(Tag()), sizeof(*to) / sizeof(std::uint32_t)>;
    const auto order = hn::SetTableIndices(words, orders[chosen_].data());
    const auto packed = hn::TableLookupLanes(hn::BitCast(words, vector), order);
    hn::StoreU(hn::BitCast(Tag(), packed), Tag(), to);
  }

 private:
  unsigned chosen_;
};

#endif

}  // namespace boardbench::queens::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
