#pragma once

#include <cstdint>
#include <optional>
#include <vector>

namespace boardbench::sudoku {

inline constexpr int min_size = 4;
inline constexpr int max_size = 100;

/// The rows and columns of one box, which fix those of the grid.
struct Shape {
  int box_rows = 3;
  int box_columns = 3;

  [[nodiscard]] constexpr int size() const { return box_rows * box_columns; }
  [[nodiscard]] constexpr int cells() const { return size() * size(); }
  /// Boxes are numbered in reading order.
  [[nodiscard]] constexpr int box_of(int row, int column) const {
    return row / box_rows * box_rows + column / box_columns;
  }
  bool operator==(const Shape&) const = default;
};

/// The squarest box, no taller than it is wide: 2x3 for size 6. A prime size has none.
constexpr std::optional<Shape> shape_of(int size) {
  std::optional<Shape> shape;
  if (size > max_size) return shape;
  for (int rows = 2; rows * rows <= size; ++rows) {
    if (size % rows == 0) shape = Shape{rows, size / rows};
  }
  return shape;
}

using Digit = std::uint8_t;
inline constexpr Digit blank = 0;

/// Digits from 1 and blanks, in reading order.
struct Grid {
  Shape shape;
  std::vector<Digit> cells;

  explicit Grid(Shape grid_shape = {}) : shape(grid_shape), cells(shape.cells(), blank) {}

  [[nodiscard]] Digit at(int row, int column) const { return cells[row * shape.size() + column]; }
  bool operator==(const Grid&) const = default;
};

struct Puzzle {
  Grid givens;
  int line = 0;  ///< Where it starts in its file, from 1; 0 if it has no file.
};

}  // namespace boardbench::sudoku
