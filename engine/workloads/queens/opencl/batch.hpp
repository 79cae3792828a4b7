// Some pairings, as the tables that the kernels read.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "workloads/queens/kernels/join/pairing.hpp"

namespace boardbench::queens::opencl {

/// The diagonals that a stored half has room for. The rest must be in its key.
inline constexpr int stored_bits = 30;

/// The fewest diagonals that a key may have on this board. It is also a good number: it leaves
/// several hundred halves on each side of a leaf, whatever the size.
constexpr int least_key_bits(int size) { return size < 16 ? 0 : 2 * size - 2 - stored_bits; }

// The kernels declare these three types too, member for member.

/// The quarters on some columns of one quadrant, in one list for each of some sets of rows. A
/// work-item completes one stem of one list: one choice of rows for the first few queens.
struct Family {
  std::uint64_t first_item = 0;
  std::uint64_t columns = 0;  ///< Their numbers, four bits each.
  join::Mask shared = 0;
  std::uint32_t cells = 0;  ///< Where the quadrant begins in `Batch::cells`.
  std::uint32_t first_list = 0;
  std::uint32_t queens = 0;
  std::uint32_t stem_queens = 0;
  std::uint32_t stems = 0;  ///< Of each list.
  std::uint32_t unused = 0;
};

/// The halves that pair list i of one family with list i of another, for each i below `row_sets`.
struct Source {
  std::uint32_t left_family = 0;
  std::uint32_t right_family = 0;
  std::uint32_t row_sets = 0;
};

struct Side {
  join::Pattern pattern;
  Source lesser;
  Source tied;
};

/// Every mask here has its crossing diagonals in a new order, with the central ones lowest. Those
/// clash most often, and so make the best key.
struct Batch {
  /// `key_bits` is even, and from `least_key_bits` up to the number of crossing diagonals.
  Batch(std::span<const join::Pairing> pairings, int key_bits);

  std::vector<join::Mask> cells;    ///< Of each quadrant, 16 columns of 16 rows.
  std::vector<Family> families;     ///< Pairings with the same columns share theirs.
  std::vector<Lines> row_sets;      ///< By list.
  std::vector<Side> sides;          ///< The top and the bottom of each pairing.
  std::uint64_t items = 0;          ///< The stems of all lists.
  std::uint32_t most_row_sets = 0;  ///< Of any side.
  join::Mask crossing = 0;
  std::uint64_t quarters = 0;  ///< A forecast, like `halves`.
  std::uint64_t halves = 0;
};

}  // namespace boardbench::queens::opencl
