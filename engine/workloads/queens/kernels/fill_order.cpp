#include "workloads/queens/kernels/fill_order.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <limits>

namespace boardbench::queens {
namespace {

/// Filling first the rows that will soon run out of cells keeps the tree narrow. Those are the ones
/// with few free cells, and the ones near the middle, which share the most diagonals with the rest.
/// The weights, and a middle that is taken to lie one row lower, gave the fewest boards in trials.
int tightest_of(const Board& board, Lines rows) {
  int best = 0;
  int least_room = std::numeric_limits<int>::max();
  for_each_line(rows, [&](int row) {
    const int room =
        3 * std::popcount(board.free_cells(row)) + std::abs(2 * (row - 1) - board.last());
    if (room >= least_room) return;
    best = row;
    least_room = room;
  });
  return best;
}

class Window {
 public:
  Window(const Board& board, Lines open_rows)
      : board_(board),
        top_(lowest(open_rows)),
        first_column_(lowest(board.open_columns())),
        spare_bits_(std::countl_zero(board.open_columns()) + first_column_) {}

  [[nodiscard]] int top() const { return top_; }
  [[nodiscard]] bool holds(int row) const { return row - top_ <= spare_bits_; }
  [[nodiscard]] Lines rows() const {
    return lines_below(std::min(top_ + spare_bits_ + 1, max_size));
  }

  [[nodiscard]] RowView view(int row) const {
    return {board_.free_cells(row) >> first_column_, row - top_, spare_bits_ - (row - top_)};
  }

 private:
  const Board& board_;
  int top_;
  int first_column_;
  int spare_bits_;
};

std::vector<int> order_rows(const Board& board) {
  std::vector<int> order;
  order.reserve(board.queens_left());
  for (Lines open = board.open_rows(); open != 0; open ^= line(order.back())) {
    order.push_back(tightest_of(board, open & Window(board, open).rows()));
  }
  return order;
}

}  // namespace

int tightest_row(const Board& board) { return tightest_of(board, board.open_rows()); }

std::vector<Move> plan_moves(const Board& board) {
  const std::vector<int> order = order_rows(board);
  std::vector<Move> moves(order.size() - 1);
  Lines open = board.open_rows();
  for (std::size_t depth = 0; depth < moves.size(); ++depth) {
    const Window before(board, open);
    open ^= line(order[depth]);
    const Window after(board, open);

    Move& move = moves[depth];
    move.row = before.view(order[depth]);
    move.slide = after.top() - before.top();
    for (std::size_t step = 0; step < move.ahead.size(); ++step) {
      const std::size_t later = depth + 1 + step;
      const bool is_visible = later < order.size() && after.holds(order[later]);
      move.ahead[step] = after.view(order[is_visible ? later : depth + 1]);
    }
  }
  return moves;
}

}  // namespace boardbench::queens
