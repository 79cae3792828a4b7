#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>

#include "workloads/queens/kernels/join/mask.hpp"

namespace boardbench::queens::join {

/// A keyed mask has a few of its diagonals in its highest 16 bits, and the rest in its lowest bits.
inline constexpr int most_key_bits = 10;
inline constexpr int key_shift = 48;

/// Halves in the order of their keys, which they no longer need to carry.
template <typename Word>
class Buckets {
 public:
  explicit Buckets(std::size_t capacity) : masks_(capacity) {}

  /// A counting sort.
  void fill(const LongHalves& keyed, int key_bits) {
    keys_ = (Mask{1} << key_bits) - 1;
    sort(keyed.tied(), 0, tied_);
    sort(keyed.lesser(), keyed.ties, lesser_);
  }

  /// How many halves have a key that follows the pattern.
  [[nodiscard]] std::size_t count(Pattern pattern) const {
    std::size_t count = 0;
    for_each_run(pattern, [&](Mask begin, Mask end) {
      count += tied_[end] - tied_[begin] + lesser_[end] - lesser_[begin];
    });
    return count;
  }

  /// Copies those halves.
  Halves<Word> gather(Pattern pattern, Word* out) const {
    const bool has_ties = lesser_[0] > 0;
    Word* const tied_end = has_ties ? gather(tied_, pattern, out) : out;
    return {{out, gather(lesser_, pattern, tied_end)}, static_cast<std::size_t>(tied_end - out)};
  }

 private:
  /// Where the bucket of each key starts, and where the last ends.
  using Starts = std::array<std::uint32_t, (1 << most_key_bits) + 1>;

  void sort(std::span<const Mask> keyed, std::size_t first, Starts& starts) {
    starts[0] = static_cast<std::uint32_t>(first);
    std::uint32_t* const next = &starts[1];  // Each ends up where the next bucket starts.
    std::fill_n(next, keys_ + 1, 0);
    in_streams(keyed, [&](const auto& masks) {
      for (const Mask mask : masks) ++next[mask >> key_shift];
    });
    std::exclusive_scan(next, next + keys_ + 1, next, starts[0]);
    in_streams(keyed, [&](const auto& masks) { place(masks, next); });
  }

  /// Visits the masks a few at a time, each from its own quarter of the list. Neighbours often have
  /// equal keys, and would wait for each other.
  static void in_streams(std::span<const Mask> list, const auto& visit) {
    const std::size_t length = list.size() / 4;
    for (std::size_t at = 0; at < length; ++at) {
      visit(std::array{list[at], list[length + at], list[2 * length + at], list[3 * length + at]});
    }
    for (const Mask mask : list.subspan(4 * length)) visit(std::array{mask});
  }

  /// Finds all places before storing to any, since a load of `next` may wait for the address of
  /// every earlier store. A processor cannot foresee the next line of so many buckets.
  template <std::size_t count>
  void place(const std::array<Mask, count>& keyed, std::uint32_t* next) {
    std::array<Word*, count> places;
    for (std::size_t at = 0; at < count; ++at)
      places[at] = masks_.begin() + next[keyed[at] >> key_shift]++;
    for (std::size_t at = 0; at < count; ++at) {
      *places[at] = static_cast<Word>(keyed[at]);
      __builtin_prefetch(places[at] + cache_line / sizeof(Word), 1);
    }
  }

  Word* gather(const Starts& starts, Pattern pattern, Word* out) const {
    for_each_run(pattern, [&](Mask begin, Mask end) {
      out = std::copy(masks_.begin() + starts[begin], masks_.begin() + starts[end], out);
    });
    return out;
  }

  /// Visits the runs of consecutive keys that follow the pattern.
  void for_each_run(Pattern pattern, auto visit) const {
    const Mask open = keys_ & ~(pattern.taken | pattern.vacant);
    const Mask length = ~open & (open + 1);
    const Mask above = open & -length;
    Mask subset = 0;
    do {
      visit(pattern.taken + subset, pattern.taken + subset + length);
      subset = (subset - above) & above;
    } while (subset != 0);
  }

  Buffer<Word> masks_;
  Mask keys_ = 0;  ///< The bits of a key.
  Starts tied_{};
  Starts lesser_{};
};

}  // namespace boardbench::queens::join
