// The middle stage: splits two lists of masks so that most pairs are never looked at.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>

#include "core/isa.hpp"
#include "workloads/queens/kernels/join/mask.hpp"

namespace boardbench::queens::join {

/// Numbers of pairs of halves that share no bit.
struct PairCounts {
  std::uint64_t tied = 0;  ///< One half or both are tied.
  std::uint64_t lesser = 0;

  bool operator==(const PairCounts&) const = default;
};

class PairCounter {
 public:
  virtual ~PairCounter() = default;

  /// No pair shares a bit outside `contested`, which has at most the lowest `max_width`. After a
  /// stop the counts are too low.
  virtual PairCounts count(const Halves& tops, const Halves& bottoms, Mask contested,
                           const std::stop_token& stop) = 0;
};

/// A counter for at most `capacity` halves of each side.
std::unique_ptr<PairCounter> make_pair_counter(std::size_t capacity, Isa isa);

/// The bytes that such a counter allocates.
std::uint64_t pair_counter_memory(std::size_t capacity);

}  // namespace boardbench::queens::join
