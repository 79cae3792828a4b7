// Givens clash when a row, a column or a box holds one digit twice.
#pragma once

#include <optional>
#include <span>
#include <utility>

#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku {

bool has_clash(std::span<const Digit> cells, Shape shape);

/// The first two cells that clash.
std::optional<std::pair<int, int>> first_clash(std::span<const Digit> cells, Shape shape);

/// The tallest box with which no cells of a grid of this size clash.
std::optional<Shape> box_without_clash(std::span<const Digit> cells, int size);

}  // namespace boardbench::sudoku
