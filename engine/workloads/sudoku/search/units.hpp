// A unit is a row, a column or a box. The rows are numbered first, then the columns and the boxes.
#pragma once

#include <array>

#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku {

inline constexpr int row_kind = 0;
inline constexpr int column_kind = 1;
inline constexpr int box_kind = 2;

constexpr int unit_count(Shape shape) { return 3 * shape.size(); }

/// A cell's units, by kind.
constexpr std::array<int, 3> units_of(Shape shape, int cell) {
  const int size = shape.size();
  const int row = cell / size;
  const int column = cell % size;
  return {row, size + column, 2 * size + shape.box_of(row, column)};
}

/// The cell at `place` in a box, both counted in reading order.
constexpr int cell_of_box(Shape shape, int box, int place) {
  const int row = box / shape.box_rows * shape.box_rows + place / shape.box_columns;
  const int column = box % shape.box_rows * shape.box_columns + place % shape.box_columns;
  return row * shape.size() + column;
}

}  // namespace boardbench::sudoku
