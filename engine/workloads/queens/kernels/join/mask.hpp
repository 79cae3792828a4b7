#pragma once

#include <hwy/aligned_allocator.h>

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>

namespace boardbench::queens::join {

/// Part of a board, reduced to the diagonals it takes. Two parts fit if they share no bit.
using Mask = std::uint64_t;

/// A mask with few enough diagonals left to take half the room, and so half the time.
using ShortMask = std::uint32_t;

/// Halves of a board, each reduced to its diagonals that reach the other half. Those with a tied
/// arm stand for fewer solutions than those with a lesser one, and are rare.
struct Halves {
  std::span<const Mask> tied;
  std::span<const Mask> lesser;
};

// Vector code works in whole steps: it writes up to a vector of masks past the end of a list, and
// reads up to a block.
inline constexpr std::size_t largest_vector = 16;
inline constexpr std::size_t largest_block = 512;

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

  [[nodiscard]] Word* begin() const { return masks_.get(); }
  [[nodiscard]] Word* end() const { return begin() + capacity_; }

 private:
  hwy::AlignedFreeUniquePtr<Word[]> masks_;
  std::size_t capacity_;
};

}  // namespace boardbench::queens::join
