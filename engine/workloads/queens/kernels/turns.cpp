#include "workloads/queens/kernels/turns.hpp"

#include "workloads/queens/kernels/recount.hpp"
#include "workloads/queens/kernels/slots.hpp"

namespace boardbench::queens {
namespace {

/// Visits the boards that add a queen to the innermost open row, and her image opposite.
void for_each_child(const Board& board, auto visit) {
  const int row = lowest(board.open_rows() & ~lines_below(board.size() / 2));
  for_each_line(board.free_cells(row), [&](int column) {
    const Board child = board.with_queen(row, column);
    const int image_row = board.last() - row;
    const int image_column = board.last() - column;
    if (image_row == row && image_column == column) {
      visit(child);
    } else if (child.is_free(image_row, image_column)) {
      visit(child.with_queen(image_row, image_column));
    }
  });
}

bool survives_quarter_turn(const Board& solution) {
  for (int row = 0; row < solution.size(); ++row) {
    if (solution.column_of(solution.column_of(row)) != solution.last() - row) return false;
  }
  return true;
}

void count(const Board& board, Tally& tally, const std::stop_token& stop) {
  if (board.open_rows() == 0) {
    ++tally[half_turn_slot];
    if (survives_quarter_turn(board)) ++tally[quarter_turn_slot];
  } else if (!stop.stop_requested()) {
    for_each_child(board, [&](const Board& child) { count(child, tally, stop); });
  }
}

void branch(const Board& board, std::vector<Board>& children) {
  for_each_child(board, [&](const Board& child) { children.push_back(child); });
}

std::optional<Tally> finish(const Board& board, Isa /*isa*/, const std::stop_token& stop) {
  Tally tally;
  count(board, tally, stop);
  if (stop.stop_requested()) return std::nullopt;
  return tally;
}

}  // namespace

constinit const Backtracking turn_search{branch, finish, recount_turns, /*counts_nodes=*/false};

// A reflection leaves none unless the board is one cell, since a queen off the axis would attack
// her own image.
std::uint64_t unchanged_solutions(int size, const Tally& tally) {
  const std::uint64_t reflections = size == 1 ? 4 * tally[total_slot] : 0;
  return tally[total_slot] + tally[half_turn_slot] + 2 * tally[quarter_turn_slot] + reflections;
}

}  // namespace boardbench::queens
