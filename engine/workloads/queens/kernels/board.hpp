#pragma once

#include <array>
#include <bit>
#include <cassert>
#include <cstdint>

namespace boardbench::queens {

inline constexpr int max_size = 28;

/// A set of rows or of columns: bit i stands for line i.
using Lines = std::uint32_t;

constexpr Lines line(int index) { return Lines{1} << index; }
constexpr Lines lines_below(int index) { return line(index) - 1; }
constexpr int lowest(Lines lines) { return std::countr_zero(lines); }

/// Calls `visit` with each line of the set, in ascending order.
constexpr void for_each_line(Lines lines, auto visit) {
  for (; lines != 0; lines &= lines - 1) visit(lowest(lines));
}

/// A board with some queens on it, none attacking another. Rows and columns count from 0.
class Board {
 public:
  explicit Board(int size) : size_(size), open_rows_(lines_below(size)), open_columns_(open_rows_) {
    assert(size >= 1 && size <= max_size);
  }

  [[nodiscard]] int size() const { return size_; }
  [[nodiscard]] int last() const { return size_ - 1; }
  [[nodiscard]] int queens_left() const { return std::popcount(open_rows_); }
  [[nodiscard]] int queens() const { return size_ - queens_left(); }

  /// The lines that have no queen yet.
  [[nodiscard]] Lines open_rows() const { return open_rows_; }
  [[nodiscard]] Lines open_columns() const { return open_columns_; }
  [[nodiscard]] bool has_queen_in_row(int row) const { return (open_rows_ & line(row)) == 0; }

  /// The column of the queen in `row`, which must have one.
  [[nodiscard]] int column_of(int row) const { return column_of_[row]; }

  /// The cells of `row` that a queen attacks along a diagonal which rises, or falls, to the right.
  [[nodiscard]] Lines rising_attacks(int row) const { return static_cast<Lines>(rising_ >> row); }
  [[nodiscard]] Lines falling_attacks(int row) const {
    return static_cast<Lines>(falling_ >> (last() - row));
  }

  /// The columns in which `row` can still take a queen.
  [[nodiscard]] Lines free_cells(int row) const {
    if (has_queen_in_row(row)) return 0;
    return open_columns_ & ~(rising_attacks(row) | falling_attacks(row));
  }
  [[nodiscard]] bool is_free(int row, int column) const {
    return (free_cells(row) & line(column)) != 0;
  }

  /// This board with one more queen, on a free cell.
  [[nodiscard]] Board with_queen(int row, int column) const {
    assert(is_free(row, column));
    Board next = *this;
    next.open_rows_ ^= line(row);
    next.open_columns_ ^= line(column);
    next.rising_ |= std::uint64_t{1} << (column + row);
    next.falling_ |= std::uint64_t{1} << (column + last() - row);
    next.column_of_[row] = static_cast<std::uint8_t>(column);
    return next;
  }

 private:
  int size_;
  Lines open_rows_;
  Lines open_columns_;
  std::array<std::uint8_t, max_size> column_of_{};
  std::uint64_t rising_ = 0;
  std::uint64_t falling_ = 0;
};

}  // namespace boardbench::queens
