// The first stage of listing: the ways to put queens in one quadrant.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "core/isa.hpp"
#include "workloads/queens/kernels/join/layout.hpp"

namespace boardbench::queens::join {

/// The quarters on some columns of a quadrant that leave some crossing diagonals vacant.
struct QuarterChoice {
  const Quadrant* quadrant = nullptr;
  Lines columns = 0;
  Mask vacant = 0;

  bool operator==(const QuarterChoice&) const = default;
};

/// The quarters that take some columns of a quadrant, in one list for each set of rows. The list
/// for k rows takes the first k of those columns, and is made from the lists for k - 1 rows.
struct QuarterLists {
  struct Place {
    static constexpr std::uint32_t missing = ~std::uint32_t{0};
    std::uint32_t begin = 0;
    std::uint32_t size = missing;
  };

  std::array<Quadrant::Column, max_quadrant_size> columns{};
  std::vector<Place> places;  ///< By set of rows.
  Buffer<Mask> masks;
  std::uint32_t used = 0;
};

/// Makes lists of quarters on demand, and keeps them until the columns change or room runs out.
class Quarters {
 public:
  /// Lists for more queens than this could be long, and are only ever made in pieces.
  static constexpr int most_queens_held = 7;
  static constexpr std::size_t longest_list = 7 * 6 * 5 * 4 * 3 * 2;

  /// For quadrants of at most `rows` rows.
  Quarters(int rows, Isa isa);

  /// The bytes that such an object allocates.
  static std::uint64_t memory(int rows);

  void choose(const QuarterChoice& choice);
  [[nodiscard]] const QuarterChoice& choice() const { return choice_; }

  /// Calls `visit` with lists that together hold each quarter on `rows` and the chosen columns.
  /// Returns false as soon as `visit` does.
  bool for_each_list(Lines rows, const auto& visit) {
    return queens_ <= most_queens_held ? visit(held(rows))
                                       : for_each_piece(rows, queens_, 0, visit);
  }

 private:
  /// The same for the first `queens` columns, beside the queens `placed` in the others.
  bool for_each_piece(Lines rows, int queens, Mask placed, const auto& visit) {
    if (queens <= most_queens_held)
      return visit(
          std::span<const Mask>{piece_.begin(), extend_(held(rows), placed, piece_.begin())});
    for (Lines untried = rows; untried != 0; untried &= untried - 1) {
      const int row = lowest(untried);
      const Mask cell = lists_.columns[queens - 1][row];
      if (cell == 0 || (cell & placed) != 0) continue;
      if (!for_each_piece(rows ^ line(row), queens - 1, placed | cell, visit)) return false;
    }
    return true;
  }

  std::span<const Mask> held(Lines rows) {
    const QuarterLists::Place& place = lists_.places[rows];
    if (place.size == QuarterLists::Place::missing) make(rows);
    return {lists_.masks.begin() + place.begin, place.size};
  }

  void make(Lines rows);
  void start_afresh();

  QuarterChoice choice_;
  int queens_ = 0;
  QuarterLists lists_;
  Buffer<Mask> piece_{longest_list};
  void (*make_list_)(QuarterLists&, Lines rows);
  void (*make_short_lists_)(QuarterLists&, int queens);
  Mask* (*extend_)(std::span<const Mask> list, Mask queens, Mask* out);
};

}  // namespace boardbench::queens::join
