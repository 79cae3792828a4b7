// The order in which the vector search fills a board's open rows, and where it keeps diagonals.
//
// A 32-bit lane holds the open columns with some bits to spare, and so holds every diagonal of a
// window of rows: one row, and one more for each spare bit. The window starts at the top open row
// and slides down. Inside it, rows can be filled in any order.
#pragma once

#include <array>
#include <vector>

#include "workloads/queens/kernels/board.hpp"

namespace boardbench::queens {

/// A row as seen from the window. Bit 0 of a lane is the leftmost open column.
struct RowView {
  Lines cells = 0;        ///< Those that the board's own queens leave free.
  int rising_shift = 0;   ///< Cell c is on the rising diagonal in bit c + rising_shift,
  int falling_shift = 0;  ///< and on the falling one in bit c + falling_shift.
};

inline constexpr int rows_looked_ahead = 3;

/// The placing of one queen.
struct Move {
  RowView row;
  int slide = 0;  ///< By how many rows the window then moves down.
  /// The rows to be filled next, after the slide. One may stand twice.
  std::array<RowView, rows_looked_ahead> ahead;
};

/// The open row that is best filled first, if the window is no concern.
int tightest_row(const Board& board);

/// One move for each open row but the last.
std::vector<Move> plan_moves(const Board& board);

}  // namespace boardbench::queens
