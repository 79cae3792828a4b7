// The placements of queens on one quarter of the board: some rows of one parity, and columns of one
// parity. Those on even columns are listed as queries. Those on odd columns are listed as lanes,
// which the queries are matched against 512 at a time.
#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stop_token>
#include <vector>

#include "core/isa.hpp"
#include "workloads/queens/kernels/board.hpp"

namespace boardbench::queens::parity {

/// A diagonal of a quarter, counted from the one through the quarter's middle square.
struct Diagonal {
  int direction = 0;  ///< 0 if row + column is constant along it, and 1 if row - column is.
  int offset = 0;

  /// Its place in a mask of diagonals. The nearer the middle, and so the busier, the lower the bit.
  [[nodiscard]] constexpr int bit() const {
    return 2 * (offset >= 0 ? 2 * offset : -2 * offset - 1) + direction;
  }
  static constexpr Diagonal at(int bit) {
    const int turn = bit / 2;
    return {bit % 2, turn % 2 == 0 ? turn / 2 : -(turn + 1) / 2};
  }
};

/// The top bit of a mask is no diagonal. It marks a lane that only fills up a block.
inline constexpr int filler_bit = 63;

/// Where the queens of a list stand. Rows and columns are numbered within their parity.
struct Quarter {
  Lines rows = 0;  ///< Moved up to start at row 0, since a list serves its rows at any height.
  int columns = 0;
  int middle_column = 0;

  [[nodiscard]] int queens() const { return std::popcount(rows); }
  [[nodiscard]] int middle_row() const { return (32 - std::countl_zero(rows | 1) - 1) / 2; }
  [[nodiscard]] std::array<Diagonal, 2> diagonals(int row, int column) const {
    const int down = row - middle_row();
    const int right = column - middle_column;
    return {{{0, down + right}, {1, down - right}}};
  }
};

/// Sets of columns to list placements on.
using ColumnSets = std::vector<Lines>;

/// Stands for a set of columns whose placements are not wanted.
inline constexpr Lines unwanted = ~Lines{0};

/// 512 bits, one for each lane of a block; or 64 counts, one for each eight lanes.
struct alignas(64) Plane {
  std::array<std::uint64_t, 8> words;
};

inline constexpr std::size_t block_lanes = 512;

/// For each diagonal, the lanes that have a queen on it.
using Block = std::array<Plane, 64>;

/// Placements that are looked up, one at a time, in tables made from a block of lanes. Those on the
/// same busy diagonals lie together, so a block rules out whole runs of them.
struct Queries {
  static constexpr int most_sets = 256;
  static constexpr int most_pairs = 6;
  static constexpr int pairs(int queens) { return queens <= 2 ? 1 : (queens + 1) / 2; }
  /// The busiest diagonals have a plane each. This one follows them, and marks the unused bits.
  static constexpr int filler_plane = 40;

  Quarter quarter;
  std::size_t sets = 0;
  std::size_t size = 0;
  /// A query has a field for each pair of rows: the first queen's column, plus `columns` times the
  /// second's. Its last field is the index of its set of columns. Each field picks a plane from
  /// some array, and so is stored times the number of words in a plane.
  std::vector<std::uint16_t> fields;
  std::vector<Plane> planes;

  /// How many planes it takes to give each query a bit.
  [[nodiscard]] std::size_t length() const { return (size + block_lanes - 1) / block_lanes; }
  /// The `length()` planes that mark the queries on the diagonal with this bit.
  [[nodiscard]] const Plane* on(int bit) const { return planes.data() + bit * length(); }
};

/// How lanes are laid out, which depends on how many pairs are expected to fit.
enum class Density {
  dense,   ///< The eight lanes of a byte have one set of columns, and their fits count together.
  sparse,  ///< Lanes go wherever they rule out most queries, and their fits count one by one.
};

constexpr std::size_t lanes_per_label(Density density) { return density == Density::dense ? 8 : 1; }

/// Lanes are sorted by the diagonals in the low half of a mask.
inline constexpr int key_bits = 32;

/// Placements in blocks.
struct Lanes {
  Density density = Density::dense;
  std::size_t sets = 0;
  std::vector<Block> blocks;
  /// The diagonals that all lanes of a block have. A query on one of those can pass the block by.
  std::vector<std::uint32_t> shared;
  std::vector<std::uint16_t> labels;  ///< The index of the set of each `lanes_per_label` lanes.
};

/// Room that listing reuses.
struct ListingSpace {
  struct Stretch {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;  ///< 0 until the set has been listed.
  };

  /// Partial placements are forgotten, between two sets of columns, once there are this many.
  static constexpr std::size_t most_remembered = 1 << 19;
  /// Vector code reads and writes up to this many words past the end of a list.
  static constexpr std::size_t slack = 8;

  std::vector<Stretch> by_set;
  std::vector<std::uint64_t> diagonals;
  std::vector<std::uint64_t> queries;
  std::vector<std::uint64_t> listed;
  std::vector<std::uint64_t> keys;
  std::vector<std::uint32_t> order;
};

/// Each function gives one list for each of `parts`. After a stop the lists are incomplete.
struct Lister {
  std::vector<Queries> (*queries)(const Quarter& quarter, std::span<const ColumnSets> parts,
                                  ListingSpace& space, const std::stop_token& stop);
  std::vector<Lanes> (*lanes)(const Quarter& quarter, std::span<const ColumnSets> parts,
                              Density density, ListingSpace& space, const std::stop_token& stop);
};

Lister lister(Isa isa);

}  // namespace boardbench::queens::parity
