// Tells the puzzles of a file from the grids that only show them solved, or partly so.
#pragma once

#include "workloads/sudoku/text/line.hpp"

namespace boardbench::sudoku {

/// What the file calls a grid.
enum class Role : std::uint8_t {
  none,
  state,     ///< A game in progress.
  solution,  ///< By its title.
  beside,    ///< A solution on the line of its puzzle.
};

/// With `learns_boxes`, a solution that needs other boxes gives them to its puzzle. Returns a
/// warning of the first solution that solves nothing.
std::optional<LineError> drop_solutions(std::vector<Puzzle>& grids, std::span<const Role> roles,
                                        bool learns_boxes);

}  // namespace boardbench::sudoku
