#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>

#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku {

/// A solvable puzzle: `percent` (0 to 100) of the cells of a generated grid, to the nearest cell.
/// It depends only on the shape, the percentage, the seed and the index. Nothing if it was stopped.
std::optional<Puzzle> make_instance(Shape shape, int percent, std::uint64_t seed,
                                    std::uint64_t index, const std::stop_token& stop);

}  // namespace boardbench::sudoku
