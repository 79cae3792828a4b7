// Counts the pairs of a query and a lane that share no diagonal, by their two sets of columns.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stop_token>

#include "core/isa.hpp"
#include "workloads/queens/kernels/parity/lists.hpp"

namespace boardbench::queens::parity {

/// How far the middle square of the queries' quarter lies from that of the lanes' quarter, in rows
/// and columns of the board. Both numbers are odd.
struct Gap {
  int down = 1;
  int right = 1;
};

/// A list of queries, and where its counts go: `cells[lanes' set * stride + queries' set]`. Rows
/// are aligned as those of a Table are, and have room for whole steps.
struct Target {
  const Queries* queries = nullptr;
  std::uint32_t* cells = nullptr;
  std::size_t stride = 0;
};

/// Room that matching reuses.
struct MatchingSpace {
  static constexpr int most_entries = (max_size / 2) * (max_size / 2);

  /// For each pair of the queries' rows, and each two columns: the lanes that fit those queens.
  std::array<Plane, Queries::most_pairs * most_entries> fits;
  /// For each set of the queries' columns, the fits in each byte of lanes. Zero between blocks.
  std::array<Plane, Queries::most_sets> sums{};
};

/// Writes every count, modulo 2^32. The targets' queries must all stand on the same rows. Returns
/// the sum of the counts if the lanes are sparse. After a stop the counts are too low.
using Match = std::uint64_t (*)(std::span<const Target> targets, const Lanes& lanes, Gap gap,
                                MatchingSpace& space, const std::stop_token& stop);

Match matcher(Isa isa);

}  // namespace boardbench::queens::parity
