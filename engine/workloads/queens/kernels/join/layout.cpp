#include "workloads/queens/kernels/join/layout.hpp"

#include <algorithm>
#include <cassert>
#include <vector>

namespace boardbench::queens::join {
namespace {

constexpr Mask bit(int index) { return Mask{1} << index; }

/// The direction, along a column or a row, from the centre of the board into a quadrant.
enum Side { before = -1, after = 1 };

/// How a diagonal's column changes from one row to the next.
enum Slope { rising = -1, falling = 1 };

struct Cell {
  int row;  // As its quadrant numbers them.
  int column;
  int board_row;
  int board_column;
};

class Geometry {
 public:
  Geometry(int size, Middle middle) : size_(size), half_(size / 2), middle_(middle) {}

  [[nodiscard]] HalfLayout half(Side vertical) const {
    return {.left = quadrant(vertical, before),
            .right = quadrant(vertical, after),
            .rows = lines_below(row_count(vertical)),
            .crossing = bit(crossing_bits()) - 1};
  }

 private:
  [[nodiscard]] Quadrant quadrant(Side vertical, Side horizontal) const {
    const std::vector<Cell> cells = allowed_cells(vertical, horizontal);
    Quadrant quadrant;
    for (const Cell& cell : cells) {
      const Mask bits = crossing_bit(cell, rising) | crossing_bit(cell, falling) | order_bits(cell);
      quadrant.cells[cell.column][cell.row] = bits;
      quadrant.shared |= bits;
    }
    add_corner_diagonals(quadrant, cells, vertical == horizontal ? rising : falling);
    return quadrant;
  }

  /// A diagonal that only cuts off the quadrant's corner borrows a bit that is unused there.
  void add_corner_diagonals(Quadrant& quadrant, const std::vector<Cell>& cells, Slope slope) const {
    Mask unused = ~quadrant.shared;
    std::array<Mask, 3 * max_size> borrowed{};
    for (const Cell& cell : cells) {
      if (crossing_bit(cell, slope) != 0) continue;
      Mask& diagonal = borrowed[size_ + cell.board_column - slope * cell.board_row];
      if (diagonal == 0) diagonal = unused & -unused;
      assert(diagonal != 0);
      unused &= ~diagonal;
      quadrant.cells[cell.column][cell.row] |= diagonal;
    }
  }

  /// A crossed middle row belongs to the top half, and its middle column to the top left quadrant.
  [[nodiscard]] int row_count(Side vertical) const {
    return middle_ == Middle::crossed && vertical == before ? half_ + 1 : half_;
  }

  [[nodiscard]] std::vector<Cell> allowed_cells(Side vertical, Side horizontal) const {
    const int rows = row_count(vertical);
    const int columns = horizontal == before ? rows : half_;
    std::vector<Cell> cells;
    for (int column = 0; column < columns; ++column) {
      for (int row = 0; row < rows; ++row) {
        if (!is_allowed(row, column)) continue;
        cells.push_back({row, column, on_board(vertical, row), on_board(horizontal, column)});
      }
    }
    return cells;
  }

  /// A queen on the centre attacks each quadrant's own diagonal. Of two crossed queens, the
  /// column's cannot be the farthest possible from the centre, nor the row's the nearest.
  [[nodiscard]] bool is_allowed(int row, int column) const {
    if (middle_ == Middle::settled) return size_ % 2 == 0 || row != column;
    if (column == half_) return row < half_ - 1;
    return row != half_ || column > 0;
  }

  [[nodiscard]] int on_board(Side side, int index) const {
    if (index == half_) return half_;
    return side == before ? half_ - 1 - index : size_ - half_ + index;
  }

  [[nodiscard]] int crossing_bits() const { return 2 * size_ - 2; }

  /// The bit of a diagonal through the cell, if it runs from the top half into the bottom half. It
  /// does so between two columns, and each such gap has a bit for either slope.
  [[nodiscard]] Mask crossing_bit(const Cell& cell, Slope slope) const {
    const int column_below = cell.board_column + slope * (size_ - half_ - cell.board_row);
    const int gap = std::min(column_below, column_below - slope);
    if (gap < 0 || gap >= size_ - 1) return 0;
    return bit(2 * gap + (slope == falling ? 1 : 0));
  }

  /// Makes the middle column's queen clash with a middle-row queen that is nearer to the centre.
  /// She takes one bit for her distance, and the other takes the bits of all greater distances. At
  /// equal distances they attack each other anyway.
  [[nodiscard]] Mask order_bits(const Cell& cell) const {
    const int first = crossing_bits() - 1;  // Distance 0 is less than any other, and needs no bit.
    if (cell.column == half_ && cell.row > 0) return bit(first + cell.row);
    if (cell.row != half_ || cell.column + 2 >= half_) return 0;
    return bit(first + half_ - 1) - bit(first + cell.column + 1);
  }

  int size_;
  int half_;
  Middle middle_;
};

}  // namespace

Mask Quadrant::reach(Lines columns) const {
  Mask bits = 0;
  for_each_line(columns, [&](int column) {
    for (const Mask cell : cells[column]) bits |= cell;
  });
  return bits & shared;
}

Layout::Layout(int size, Middle middle)
    : top(Geometry(size, middle).half(before)), bottom(Geometry(size, middle).half(after)) {}

}  // namespace boardbench::queens::join
