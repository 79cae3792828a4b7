// The shape of a grid's boxes, from the walls that a file draws between its cells and rows.
#pragma once

#include "workloads/sudoku/text/drafts.hpp"

namespace boardbench::sudoku {

/// Bars and rules decide, then `asked`, then spaces and empty lines, and then the usual shape.
/// Throws LineError if bars and rules contradict each other or `asked`.
Shape shape_for(const Draft& draft, std::optional<Shape> asked);

/// Whether several rows have bars where no boxes could put them, as a jigsaw's have.
bool has_irregular_walls(const Draft& draft);

}  // namespace boardbench::sudoku
