// The second stage of listing: a half is a left and a right quarter that share no row or diagonal.
#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "core/isa.hpp"
#include "workloads/queens/kernels/join/pairing.hpp"
#include "workloads/queens/kernels/join/quarters.hpp"

namespace boardbench::queens::join {

/// The bits on which two quarters can clash, and those of each that their half keeps.
struct QuarterBits {
  Mask contested = 0;
  Mask kept_of_longer = 0;
  Mask kept_of_shorter = 0;
};

class HalfLister {
 public:
  struct List {
    LongHalves halves;
    bool overflowed = false;  ///< If so, `halves` holds only the first of them.
  };

  /// The quarters of this many choices of left columns are kept for the next lists.
  static constexpr int remembered_lefts = 4;

  /// For halves of at most `rows` rows. `capacity` is at least `Quarters::longest_list`.
  HalfLister(int rows, std::size_t capacity, Isa isa);

  /// The bytes that such a lister allocates.
  static std::uint64_t memory(int rows, std::size_t capacity);

  /// The chosen halves, which stay until the next call. After a stop some are missing.
  List list(const HalfChoice& choice, const std::stop_token& stop);

 private:
  class Listing;

  Quarters& choose_left(const QuarterChoice& choice);

  std::vector<Quarters> lefts_;
  std::size_t oldest_left_ = 0;
  Quarters right_;
  Buffer<Mask> halves_;
  Buffer<Mask> longer_copy_{Quarters::longest_list};
  Buffer<Mask> shorter_copy_{Quarters::longest_list};
  Mask* (*pair_up_)(std::span<const Mask> longer, std::span<const Mask> shorter,
                    const QuarterBits& bits, Mask* out);
};

}  // namespace boardbench::queens::join
