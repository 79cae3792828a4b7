// Recognises what is not plain Sudoku, so that a message can say what it is.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "workloads/sudoku/text/cells.hpp"

namespace boardbench::sudoku {

/// What a file is, and what to do about it, if its first bytes show that it is not plain text.
std::optional<std::string_view> foreign_format(std::string_view text);

/// Whether text speaks of cages, regions, arrows or the like, or lists cells as r1c1.
bool names_other_rules(std::string_view text);

/// Whether a square of symbols is a map of cages or regions: many neighbours are alike.
bool is_map(std::span<const Symbol> cells, int size);

/// Throws LineError if a map for a grid of this size stands beside a puzzle, or passes for prose.
void refuse_maps(Lines lines, int size);

/// A warning, if lines that were left out look as if they mattered.
std::optional<LineError> doubt_about(Lines lines);

/// The error, or a better one if the lines near it hold a map, pencil marks or spaces for blanks.
LineError explained(const LineError& error, Lines lines);

}  // namespace boardbench::sudoku
