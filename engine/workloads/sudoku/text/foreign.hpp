// Recognises what is not plain Sudoku, so that a message can say what it is.
#pragma once

#include "workloads/sudoku/text/line.hpp"

namespace boardbench::sudoku {

/// Whether text speaks of cages, regions, arrows or the like, or lists cells as r1c1.
bool names_other_rules(std::string_view text);

/// Whether a square of symbols is a map of cages or regions: many neighbours are alike.
bool is_map(const Symbols& cells, int size);
LineError map_error(Lines map);

/// Throws LineError if a map for a grid of this size passes for prose.
void refuse_maps(Lines lines, int size);

/// Whether the words on a line, which are left out, may be rules or cells.
bool looks_important(const Line& line);

/// Shows a line that has no known form, and says which forms are known.
LineError unreadable(const Line& line, std::string_view why);

/// The likely cause of an error, if the text near it is a map, pencil marks or a grid with holes.
std::optional<LineError> cause_of(const LineError& error, std::string_view text);

}  // namespace boardbench::sudoku
