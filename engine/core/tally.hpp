#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace boardbench {

/// How the values of a result combine.
enum class Rule { sum = 1, min, max };

/// What some tasks found. It holds either counters that add up modulo 2^64, to which a workload
/// gives their meaning, or signed results, each with its rule. Tallies combine in any order, and an
/// empty one changes nothing.
struct Tally {
  static constexpr std::size_t max_results = 16;

  /// A result takes two: a sum is 128 bits wide, so only its final value can be out of range.
  std::array<std::uint64_t, 2 * max_results> slots{};
  std::uint64_t nodes = 0;     ///< A measure of work, which is no part of the answer.
  std::uint64_t checksum = 0;  ///< A counter for a workload whose results may fill the slots.
  std::uint32_t rules = 0;     ///< Two bits for each result that has a value; none for counters.

  std::uint64_t& operator[](std::size_t slot) { return slots[slot]; }
  std::uint64_t operator[](std::size_t slot) const { return slots[slot]; }

  /// Combines a value with those that the result has had.
  void offer(std::size_t result, Rule rule, std::int64_t value);
  /// Nothing if no value was offered, or if the result overflows.
  [[nodiscard]] std::optional<std::int64_t> value(std::size_t result) const;
  [[nodiscard]] bool overflows(std::size_t result) const;

  Tally& operator+=(const Tally& other) {
    nodes += other.nodes;
    checksum += other.checksum;
    if (other.rules != 0) return combine_results(other);
    for (std::size_t slot = 0; slot < slots.size(); ++slot) slots[slot] += other[slot];
    return *this;
  }
  bool operator==(const Tally& other) const {
    return slots == other.slots && checksum == other.checksum && rules == other.rules;
  }

 private:
  Tally& combine_results(const Tally& other);
};

}  // namespace boardbench
