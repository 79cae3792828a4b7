#pragma once

#include <bit>
#include <cstdint>

#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku {

/// Digits as bits. A range-for visits them in ascending order.
class DigitSet {
 public:
  constexpr DigitSet() = default;
  static constexpr DigitSet of(int digit) { return DigitSet(Bits{1} << digit); }
  static constexpr DigitSet up_to(int size) { return DigitSet((Bits{2} << size) - 2); }

  [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
  [[nodiscard]] constexpr bool has_several() const { return (bits_ & (bits_ - 1)) != 0; }
  [[nodiscard]] constexpr bool contains(int digit) const { return (bits_ >> digit & 1) != 0; }
  [[nodiscard]] constexpr Digit lowest() const {
    const auto low = static_cast<std::uint64_t>(bits_);
    const auto high = static_cast<std::uint64_t>(bits_ >> 64);
    return static_cast<Digit>(low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high));
  }

  constexpr DigitSet operator|(DigitSet other) const { return DigitSet(bits_ | other.bits_); }
  constexpr DigitSet operator&(DigitSet other) const { return DigitSet(bits_ & other.bits_); }
  constexpr DigitSet operator-(DigitSet other) const { return DigitSet(bits_ & ~other.bits_); }
  constexpr DigitSet& operator|=(DigitSet other) { return *this = *this | other; }
  constexpr DigitSet& operator-=(DigitSet other) { return *this = *this - other; }
  bool operator==(const DigitSet&) const = default;

  // A set is its own iterator: the digits not yet visited.
  [[nodiscard]] constexpr DigitSet begin() const { return *this; }
  [[nodiscard]] static constexpr DigitSet end() { return {}; }
  constexpr Digit operator*() const { return lowest(); }
  constexpr void operator++() { bits_ &= bits_ - 1; }

 private:
  __extension__ using Bits = unsigned __int128;
  static_assert(max_size < 8 * sizeof(Bits));

  explicit constexpr DigitSet(Bits bits) : bits_(bits) {}

  Bits bits_ = 0;
};

}  // namespace boardbench::sudoku
