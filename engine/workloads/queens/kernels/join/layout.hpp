// The board as four quadrants, and the mask of a queen on each cell.
//
// A quadrant numbers its rows and columns from the board's centre outwards, so that a symmetry of
// the board maps each line to one with the same number. On an odd board the middle row and column
// follow as line size / 2.
#pragma once

#include <array>

#include "workloads/queens/kernels/board.hpp"
#include "workloads/queens/kernels/join/mask.hpp"

namespace boardbench::queens::join {

inline constexpr int max_quadrant_size = (max_size + 1) / 2;

/// What the middle row and column of the board hold.
enum class Middle {
  /// Nothing to choose: the size is even, or their one queen is on the centre.
  settled,
  /// Two queens, which belong to the top half. The column's is the nearer to the centre.
  crossed,
};

struct Quadrant {
  /// By row: the mask of a queen there, or 0 if none may stand there.
  using Column = std::array<Mask, max_quadrant_size>;

  std::array<Column, max_quadrant_size> cells{};
  /// The bits that mean the same in every quadrant. The rest are diagonals that stay in this one.
  Mask shared = 0;

  /// The shared bits that queens in these columns could have.
  [[nodiscard]] Mask reach(Lines columns) const;
};

struct HalfLayout {
  Quadrant left;
  Quadrant right;
  Lines rows = 0;
  Mask crossing = 0;  ///< The diagonals that reach the other half: the lowest 2 * size - 2 bits.
};

struct Layout {
  Layout(int size, Middle middle);

  HalfLayout top;
  HalfLayout bottom;
};

}  // namespace boardbench::queens::join
