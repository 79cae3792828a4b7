#include "workloads/queens/kernels/boards.hpp"

#include <vector>

#include "workloads/queens/kernels/board.hpp"

namespace boardbench::queens {
namespace {

struct Listing {
  const std::stop_token& stop;
  const std::function<bool(std::span<const int>)>& visit;
  std::vector<int> columns;

  /// Visits the solutions that fill the board from `row` down. False if the listing is to end.
  bool list(const Board& board, int row) {
    if (stop.stop_requested()) return false;
    if (row == board.size()) return visit(columns);
    for (Lines cells = board.free_cells(row); cells != 0; cells &= cells - 1) {
      columns[row] = lowest(cells);
      if (!list(board.with_queen(row, columns[row]), row + 1)) return false;
    }
    return true;
  }
};

}  // namespace

void for_each_board(int size, const std::stop_token& stop,
                    const std::function<bool(std::span<const int> columns)>& visit) {
  Listing{stop, visit, std::vector<int>(size)}.list(Board(size), 0);
}

}  // namespace boardbench::queens
