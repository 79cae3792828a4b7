// Counts a pairing in bounded memory. If a side's halves do not fit, it cuts the pairing before
// listing them: each part is a pairing again, with one more diagonal in its patterns.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stop_token>

#include "core/isa.hpp"
#include "workloads/queens/kernels/join/halves.hpp"
#include "workloads/queens/kernels/join/narrow.hpp"
#include "workloads/queens/kernels/join/pairing.hpp"

namespace boardbench::queens::join {

class Counter {
 public:
  /// How many halves of each side a counter usually holds.
  static std::size_t usual_capacity(int size);

  /// `capacity` is at least that of the smallest board.
  Counter(int size, std::size_t capacity, Isa isa);

  /// The bytes that such a counter allocates.
  static std::uint64_t memory(int size, std::size_t capacity);

  /// The solutions that the pairing stands for. After a stop the count is too low.
  std::uint64_t solutions(const Pairing& pairing, const std::stop_token& stop);

 private:
  using Choices = std::array<HalfChoice, 2>;

  std::optional<PairCounts> count_whole(const Choices& choices, const std::stop_token& stop);
  PairCounts count_in_parts(const Choices& choices, const std::stop_token& stop);

  std::size_t capacity_;
  std::array<HalfLister, 2> listers_;
  Narrower narrower_;
};

}  // namespace boardbench::queens::join
