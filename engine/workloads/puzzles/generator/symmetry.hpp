#pragma once

#include <array>
#include <string_view>
#include <vector>

namespace boardbench::puzzles {

/// Of the pattern of givens. `mirror` exchanges left and right, and `diagonal` rows and columns.
enum class Symmetry { none, half_turn, quarter_turn, mirror, diagonal };
inline constexpr std::array<std::string_view, 5> symmetry_names{"none", "half-turn", "quarter-turn",
                                                                "mirror", "diagonal"};

/// Cells that a symmetry takes to each other, so that all of them are given or none.
using Orbit = std::vector<int>;

/// Every cell of a grid of that size is in one of these.
std::vector<Orbit> orbits_of(Symmetry symmetry, int size);

}  // namespace boardbench::puzzles
