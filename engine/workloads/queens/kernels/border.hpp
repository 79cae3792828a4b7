// Eight-fold symmetry. The square's symmetries map the border onto itself, so of each set of up to
// eight symmetric placements of the border's queens only one need be completed. Takaken's program
// orders solutions by their border queens in this way, and NQueensFAF starts from them.
#pragma once

#include <cstdint>
#include <vector>

#include "core/tasks.hpp"
#include "workloads/queens/kernels/board.hpp"

namespace boardbench::queens {

/// Whether the first and last row and the first and last column all have their queen.
bool has_full_border(const Board& board);

/// Appends the boards with a queen on the next of those four lines that lacks one. Of full borders
/// that are images of each other it gives just one.
void branch_on_border(const Board& board, std::vector<Board>& children);

/// Adds `completions` for each different image of the board's full border, under the column in
/// which that image has its first-row queen.
void credit_images(Tally& tally, const Board& board, std::uint64_t completions);

}  // namespace boardbench::queens
