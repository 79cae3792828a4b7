// Turns a bitmap into the list of the places of its ones, with no branch on any bit.
#if defined(BOARDBENCH_PARITY_ONES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BOARDBENCH_PARITY_ONES_INL
#undef BOARDBENCH_PARITY_ONES_INL
#else
#define BOARDBENCH_PARITY_ONES_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>

#include "workloads/queens/kernels/parity/planes_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::parity::HWY_NAMESPACE {

using Places = std::span<const std::uint16_t>;

/// Room for so many places, and for the eight that are written past the last.
template <std::size_t most>
using PlaceBuffer = std::array<std::uint16_t, most + 8>;

/// One bit for each `Lane` of the vector, which is set if the lane equals `value`.
template <typename Lane>
HWY_INLINE std::uint64_t lanes_equal_to(Lane value, Words words) {
  std::uint64_t bits = 0;
#if HWY_TARGET == HWY_SCALAR
  constexpr int width = std::numeric_limits<Lane>::digits;
  for (int lane = 0; lane < 64 / width; ++lane) {
    const auto content = static_cast<Lane>(hn::GetLane(words) >> (width * lane));
    bits |= std::uint64_t{content == value} << lane;
  }
#else
  const hn::ScalableTag<Lane> tag;
  hn::StoreMaskBits(tag, hn::Eq(hn::BitCast(tag, words), hn::Set(tag, value)),
                    reinterpret_cast<std::uint8_t*>(&bits));
#endif
  return bits;
}

/// For each byte, the places of its ones, times `step`.
template <int step>
alignas(16) inline constexpr auto places_in_byte = [] {
  std::array<std::array<std::uint16_t, 8>, 256> places{};
  for (int byte = 0; byte < 256; ++byte) {
    for (int bit = 0, found = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) places[byte][found++] = static_cast<std::uint16_t>(bit * step);
    }
  }
  return places;
}();

/// Appends the places, times `step`, of the ones in the byte at `index` of a bitmap.
template <int step>
HWY_INLINE std::uint16_t* append_ones(unsigned byte, std::size_t index, std::uint16_t* end) {
  const hn::CappedTag<std::uint16_t, 8> tag;
  const auto first = hn::Set(tag, static_cast<std::uint16_t>(index * 8 * step));
  for (std::size_t at = 0; at < 8; at += hn::Lanes(tag)) {
    hn::StoreU(hn::Add(hn::Load(tag, &places_in_byte<step>[byte][at]), first), tag, end + at);
  }
  return end + std::popcount(byte);
}

/// The places of the bytes of these planes that differ from `value`.
HWY_INLINE Places bytes_other_than(std::uint8_t value, std::span<const Plane> planes,
                                   std::uint16_t* buffer) {
  std::uint16_t* end = buffer;
  for (std::size_t index = 0; index < planes.size(); ++index) {
    std::uint64_t equal = 0;
    for (std::size_t at = 0; at < words_per_plane; at += words_per_vector) {
      equal |= lanes_equal_to(value, load(planes[index], at)) << (8 * at);
    }
    if (~equal == 0) continue;
    HWY_UNROLL(8)
    for (std::size_t byte = 0; byte < 8; ++byte) {
      end = append_ones<1>(~equal >> (8 * byte) & 0xff, 8 * index + byte, end);
    }
  }
  return {buffer, end};
}

/// The places, times `step`, of the ones in these bytes of a bitmap.
template <int step>
HWY_INLINE Places ones_in(const std::uint8_t* bitmap, Places bytes, std::uint16_t* buffer) {
  std::uint16_t* end = buffer;
  HWY_UNROLL(2)
  for (const std::size_t index : bytes) end = append_ones<step>(bitmap[index], index, end);
  return {buffer, end};
}

}  // namespace boardbench::queens::parity::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
