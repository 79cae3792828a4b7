// Makes up to ten cuts at once, in rounds that end with masks of 32 bits.
//
// A round sorts both lists into buckets by a key of their busiest diagonals. Each part that cuts on
// those diagonals leave is then a union of buckets, and is copied out without them. Masks that are
// only a bit or two too wide need no round.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <stop_token>
#include <vector>

#include "core/isa.hpp"
#include "workloads/queens/kernels/join/buckets.hpp"
#include "workloads/queens/kernels/join/cut.hpp"
#include "workloads/queens/kernels/join/keys.hpp"
#include "workloads/queens/kernels/join/split.hpp"

namespace boardbench::queens::join {

class Narrower {
 public:
  using Lists = std::array<LongHalves, 2>;

  /// For lists of at most `capacity` masks, with at most `width` contested bits.
  Narrower(std::size_t capacity, int width, Isa isa);

  /// The bytes that such an object allocates.
  static std::uint64_t memory(std::size_t capacity, int width);

  /// Counts the pairs that share no `contested` bit, and overwrites both lists. Each lies in a
  /// `Buffer` of its own. After a stop the counts are too low.
  PairCounts count(const Lists& lists, Mask contested, const std::stop_token& stop);

 private:
  template <typename Word>
  using BothBuckets = std::array<Buckets<Word>, 2>;

  [[nodiscard]] int cuts_by_rounds(const Lists& lists, int width) const;

  PairCounts long_round(const Lists& lists, Mask contested, int key_bits,
                        const std::stop_token& stop);
  PairCounts last_round(const Lists& lists, Mask contested, int key_bits,
                        const std::stop_token& stop);
  PairCounts filter(const Lists& lists, const Patterns& patterns, Mask cuts, Mask kept,
                    const std::stop_token& stop);

  template <typename Word>
  void sort(const Lists& lists, Mask contested, int key_bits, BothBuckets<Word>& buckets) const;

  KeyPasses passes_;
  std::vector<BothBuckets<Mask>> long_buckets_;  ///< For each round but the last.
  std::size_t rounds_under_way_ = 0;
  BothBuckets<ShortMask> short_buckets_;
  std::array<Buffer<ShortMask>, 2> short_lists_;
  std::unique_ptr<Splitter> splitter_;
};

}  // namespace boardbench::queens::join
