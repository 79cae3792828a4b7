// From `--size` and `--box` to shapes, for every workload that has Sudoku grids.
#pragma once

#include <optional>
#include <vector>

#include "core/option.hpp"
#include "core/row.hpp"
#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku {

Option box_option();
Column box_column();

/// The block's box, if it has one, which is then put in its standard spelling. Throws InputError.
std::optional<Shape> read_box(Values& values);

Numbers default_sizes(std::optional<Shape> box);

/// The box for its size, and the usual one for the others. Throws InputError for a prime size, and
/// for a box that suits none of the sizes.
std::vector<Shape> shapes_for(const Numbers& sizes, std::optional<Shape> box);

/// As `3x2`, or empty for the usual box of its size.
Cell unusual_box(Shape shape);

}  // namespace boardbench::sudoku
