#pragma once

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <new>
#include <span>

namespace boardbench::queens::join {

/// Part of a board, reduced to the diagonals it takes. Two parts fit if they share no bit.
using Mask = std::uint64_t;

/// A mask with few enough diagonals left to take half the room, and so half the time.
using ShortMask = std::uint32_t;
inline constexpr int short_width = 32;

/// Diagonals that a half must take, and others that it must leave vacant.
struct Pattern {
  Mask taken = 0;
  Mask vacant = 0;

  [[nodiscard]] bool admits(Mask half) const { return (half & (taken | vacant)) == taken; }
  [[nodiscard]] Pattern taking(Mask bits) const { return {taken | bits, vacant}; }
};

/// Longer lists are matched piece by piece.
inline constexpr std::size_t longest_piece = 4096;

/// Halves of a board, each reduced to its diagonals that reach the other half. Those with a tied
/// arm stand for fewer solutions than those with a lesser one. They are rare, and come first.
template <typename Word>
struct Halves {
  std::span<Word> masks;
  std::size_t ties = 0;

  [[nodiscard]] std::size_t size() const { return masks.size(); }
  [[nodiscard]] std::span<Word> tied() const { return masks.first(ties); }
  [[nodiscard]] std::span<Word> lesser() const { return masks.subspan(ties); }
  [[nodiscard]] Halves piece(std::size_t from) const {
    const std::size_t length = std::min(size() - from, longest_piece);
    return {masks.subspan(from, length), std::min(std::max(ties, from) - from, length)};
  }
};

using LongHalves = Halves<Mask>;
using ShortHalves = Halves<ShortMask>;

/// Numbers of pairs of halves that share no bit.
struct PairCounts {
  std::uint64_t tied = 0;  ///< One half or both are tied.
  std::uint64_t lesser = 0;

  PairCounts operator+(const PairCounts& other) const {
    return {tied + other.tied, lesser + other.lesser};
  }
  bool operator==(const PairCounts&) const = default;
};

// Vector code works in whole steps: it writes up to a vector of masks past the end of a list, and
// reads up to a block.
inline constexpr std::size_t largest_vector = 16;
inline constexpr std::size_t largest_block = 512;

inline constexpr std::size_t cache_line = 64;

/// Uninitialised room for masks, and for such steps past its end. Pages that are never written cost
/// no memory.
template <typename Word>
class Buffer {
 public:
  explicit Buffer(std::size_t capacity)
      : masks_(hwy::AllocateAligned<Word>(capacity + largest_block)), capacity_(capacity) {
    if (!masks_) throw std::bad_alloc();
  }

  /// The bytes that such a buffer allocates, with a page to cover its alignment.
  static constexpr std::uint64_t memory(std::size_t capacity) {
    return (capacity + largest_block) * sizeof(Word) + 4096;
  }

  [[nodiscard]] std::size_t capacity() const { return capacity_; }
  [[nodiscard]] Word* begin() const { return masks_.get(); }
  [[nodiscard]] Word* end() const { return begin() + capacity_; }

 private:
  hwy::AlignedFreeUniquePtr<Word[]> masks_;
  std::size_t capacity_;
};

}  // namespace boardbench::queens::join
