// Vector operations on planes that both listing and matching need.
#if defined(BOARDBENCH_PARITY_PLANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BOARDBENCH_PARITY_PLANES_INL
#undef BOARDBENCH_PARITY_PLANES_INL
#else
#define BOARDBENCH_PARITY_PLANES_INL
#endif

#include <hwy/highway.h>

#include <cstddef>
#include <cstdint>

#include "workloads/queens/kernels/lanes_inl.hpp"
#include "workloads/queens/kernels/parity/lists.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::queens::parity::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using queens::HWY_NAMESPACE::are_disjoint;
using queens::HWY_NAMESPACE::Pack;

using WordTag = hn::ScalableTag<std::uint64_t>;
using Words = hn::Vec<WordTag>;
inline constexpr WordTag word_tag;
inline constexpr std::size_t words_per_vector = hn::MaxLanes(word_tag);
inline constexpr std::size_t words_per_plane = 8;

/// The vector that starts at word `at` of a plane.
HWY_INLINE Words load(const Plane& plane, std::size_t at) {
  return hn::Load(word_tag, plane.words.data() + at);
}
HWY_INLINE void store(Words words, Plane& plane, std::size_t at) {
  hn::Store(words, word_tag, plane.words.data() + at);
}

HWY_INLINE const std::uint8_t* bytes_of(const Plane& plane) {
  return reinterpret_cast<const std::uint8_t*>(plane.words.data());
}
HWY_INLINE std::uint8_t* bytes_of(Plane& plane) {
  return reinterpret_cast<std::uint8_t*>(plane.words.data());
}

/// The 64 columns of bytes in 16 planes.
class ByteColumns {
 public:
  static constexpr std::size_t height = 16;

  HWY_INLINE explicit ByteColumns(const Plane* planes) {
#if HWY_TARGET == HWY_SCALAR
    for (std::size_t row = 0; row < height; ++row) {
      for (std::size_t column = 0; column < sizeof(Plane); ++column) {
        bytes_of(turned_[column % height])[column / height * height + row] =
            bytes_of(planes[row])[column];
      }
    }
#else
    // Four rounds of a perfect shuffle transpose each square of 16 by 16 bytes.
    const hn::ScalableTag<std::uint8_t> tag;
    for (std::size_t at = 0; at < sizeof(Plane); at += hn::Lanes(tag)) {
      hn::Vec<decltype(tag)> rows[height];
      HWY_UNROLL(16)
      for (std::size_t row = 0; row < height; ++row) {
        rows[row] = hn::Load(tag, bytes_of(planes[row]) + at);
      }
      HWY_UNROLL(4)
      for (int round = 0; round < 4; ++round) {
        hn::Vec<decltype(tag)> next[height];
        HWY_UNROLL(8)
        for (std::size_t row = 0; row < height / 2; ++row) {
          next[2 * row] = hn::InterleaveLower(tag, rows[row], rows[row + height / 2]);
          next[2 * row + 1] = hn::InterleaveUpper(tag, rows[row], rows[row + height / 2]);
        }
        HWY_UNROLL(16)
        for (std::size_t row = 0; row < height; ++row) rows[row] = next[row];
      }
      HWY_UNROLL(16)
      for (std::size_t row = 0; row < height; ++row) {
        hn::Store(rows[row], tag, bytes_of(turned_[row]) + at);
      }
    }
#endif
  }

  /// The 16 bytes of a column.
  [[nodiscard]] HWY_INLINE const std::uint8_t* operator[](std::size_t column) const {
    return bytes_of(turned_[column % height]) + column / height * height;
  }

 private:
  Plane turned_[height];
};

}  // namespace boardbench::queens::parity::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
