// How large the lists of a task can be, and so how many sets of columns a task is given.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "workloads/queens/kernels/parity/lists.hpp"

namespace boardbench::queens::parity {

/// The most placements of so many queens on given rows and columns of one quarter. The figures come
/// from listing every such choice on the boards of sizes 24 and 28, and hold for smaller ones too.
/// No quarter has more queens than they cover: moments.hpp rules that out.
constexpr int most_placements(int size, int queens) {
  constexpr std::array up_to_24{1, 1, 2, 6, 24, 80, 258, 781, 2220, 5142};
  constexpr std::array up_to_28{1, 1, 2, 6, 24, 96, 376, 1236, 4996, 15068, 45712, 113783};
  return size <= 24 ? up_to_24.at(queens) : up_to_28.at(queens);
}

/// The more queens one colour has, and the more it has beyond those of the other, the fewer of its
/// pairs fit. These are the measured points from which it pays to count fits one by one.
constexpr Density density_of(int size, int queens) {
  const int lead = 2 * queens - size;
  return queens >= 15 || lead >= (size < 24 ? 5 : 4) ? Density::sparse : Density::dense;
}

/// How a colour's queens divide between its two quarters.
constexpr int query_queens(int queens) { return (queens + 1) / 2; }
constexpr int lane_queens(int queens) { return queens / 2; }

/// The most placements that a task may list on one set of rows, as queries and as lanes.
struct ListLengths {
  int queries = 0;
  int lanes = 0;
};

/// The longer a list of sparse lanes is, the more diagonals its blocks share. Queries need only be
/// enough to pay for listing the lanes, and for the tables of each block. The product of the two
/// keeps a task under a minute, and may be larger where nearly all pairs are ruled out unseen.
constexpr ListLengths list_lengths(int size, int queens) {
  if (density_of(size, queens) == Density::dense) return {300'000, 200'000};
  if (size <= 24) return {400'000, 1'150'000};
  if (2 * queens - size <= 5) return {220'000, 1'500'000};
  return {450'000, 2'500'000};
}

/// The most necklaces of columns in a task. These limits decide how tasks are numbered.
struct Limits {
  int even_columns = 1;
  int odd_columns = 1;

  /// For a class whose fuller colour has so many queens.
  static constexpr Limits of(int size, int queens) {
    const auto [most_queries, most_lanes] = list_lengths(size, queens);
    const int most_lane_sets = density_of(size, queens) == Density::dense ? 512 : 1024;
    const int even_lines = (size + 1) / 2;
    const int odd_lines = std::max(1, size / 2);
    const int queries_per_necklace = even_lines * most_placements(size, query_queens(queens));
    const int lanes_per_necklace = odd_lines * most_placements(size, lane_queens(queens));
    // A list of queries has a necklace's sets with the first column, or those without it.
    const int sets_per_necklace =
        std::max(query_queens(queens), even_lines - query_queens(queens) + 1);
    return {
        std::clamp(most_queries / queries_per_necklace, 1, Queries::most_sets / sets_per_necklace),
        std::clamp(most_lanes / lanes_per_necklace, 1, most_lane_sets / odd_lines)};
  }
};

/// An upper bound, in bytes, on all that one thread allocates to count a board's tasks.
std::uint64_t memory_per_thread(int size);

}  // namespace boardbench::queens::parity
