// Second ways to find the tally below a board, for audits. Each is a `Backtracking::recount`. They
// visit every solution, and share no search and no rule of symmetry with the kernels.
#pragma once

#include <optional>
#include <stop_token>

#include "core/tasks.hpp"
#include "workloads/queens/kernels/board.hpp"

namespace boardbench::queens {

/// Each solution stands for itself.
std::optional<Tally> recount_by_first_row(const Board& board, Isa isa, const std::stop_token& stop);

/// A solution also stands for its mirror image, unless its first-row queen is in the middle.
std::optional<Tally> recount_with_mirror(const Board& board, Isa isa, const std::stop_token& stop);

/// A solution whose border is the least of its images stands for one image with each border.
std::optional<Tally> recount_by_border(const Board& board, Isa isa, const std::stop_token& stop);

/// The solutions that a half turn, and a quarter turn, leaves unchanged.
std::optional<Tally> recount_turns(const Board& board, Isa isa, const std::stop_token& stop);

}  // namespace boardbench::queens
