// Splits two lists of short masks so that most pairs are never looked at.
#pragma once

#include <cstdint>
#include <memory>
#include <stop_token>

#include "core/isa.hpp"
#include "workloads/queens/kernels/join/mask.hpp"

namespace boardbench::queens::join {

class Splitter {
 public:
  virtual ~Splitter() = default;

  /// Counts the pairs that share no bit, and overwrites both lists. Each starts a `Buffer`. Two
  /// masks that share a bit must share one of their lowest `width`. After a stop the counts are
  /// too low.
  virtual PairCounts count(ShortHalves first, ShortHalves second, int width,
                           const std::stop_token& stop) = 0;

  /// About how long two lists must be for a cut to pay.
  [[nodiscard]] virtual std::size_t least_worth_splitting() const = 0;
};

/// A splitter for lists of at most `capacity` masks.
std::unique_ptr<Splitter> make_splitter(std::size_t capacity, Isa isa);

/// The bytes that such a splitter allocates.
std::uint64_t splitter_memory(std::size_t capacity);

}  // namespace boardbench::queens::join
