// Martin Richards's bit-pattern search: a diagonal's attacks move by one column from row to row,
// which is a shift. The first-row queen stays in the left half, and the mirror does the rest.
#include "workloads/queens/kernels/bitmask.hpp"

#include "workloads/queens/kernels/recount.hpp"
#include "workloads/queens/kernels/slots.hpp"

namespace boardbench::queens {
namespace {

/// A search of fewer rows takes well under a millisecond, and need not look for a stop.
constexpr int rows_worth_stopping = 10;

/// What the queens above leave of the next row.
struct Row {
  Lines open_columns;
  Lines rising;
  Lines falling;

  [[nodiscard]] Lines free_cells() const { return open_columns & ~(rising | falling); }
  [[nodiscard]] Row after(Lines queen) const {
    return {open_columns ^ queen, (rising | queen) >> 1, (falling | queen) << 1};
  }
};

/// Adds to `found`, which is passed along so that it stays in registers. The depth is a template
/// argument so that each row has branches of its own to be predicted.
template <int rows_left>
Subtree count(Row row, Subtree found, const std::stop_token& stop) {
  if constexpr (rows_left <= 1) {
    found.solutions += rows_left == 0 || row.free_cells() != 0 ? 1 : 0;
  } else {
    if (rows_left >= rows_worth_stopping && stop.stop_requested()) return found;
    for (Lines cells = row.free_cells(); cells != 0; cells &= cells - 1) {
      ++found.nodes;
      found = count<rows_left - 1>(row.after(cells & -cells), found, stop);
    }
  }
  return found;
}

template <int most_rows = max_size>
Subtree count_rows(int rows_left, Row row, const std::stop_token& stop) {
  if constexpr (most_rows > 0) {
    if (rows_left < most_rows) return count_rows<most_rows - 1>(rows_left, row, stop);
  }
  Subtree found = count<most_rows>(row, {}, stop);
  if (most_rows > 0) found.nodes += found.solutions;  // The last row's queens.
  return found;
}

void branch(const Board& board, std::vector<Board>& children) {
  const int row = board.queens();
  const Lines columns = row == 0 ? lines_below((board.size() + 1) / 2) : board.open_columns();
  branch_on_row(board, row, columns, children);
}

std::optional<Tally> finish(const Board& board, Isa /*isa*/, const std::stop_token& stop) {
  Row row{lines_below(board.size()), 0, 0};
  for (int above = 0; above < board.queens(); ++above) {
    row = row.after(line(board.column_of(above)));
  }
  const auto [solutions, nodes] = count_rows(board.queens_left(), row, stop);
  if (stop.stop_requested()) return std::nullopt;

  const int column = board.column_of(0);
  const int mirrored = board.last() - column;
  Tally tally{.nodes = nodes};
  credit(tally, column, solutions);
  if (mirrored != column) credit(tally, mirrored, solutions);
  return tally;
}

}  // namespace

constinit const Backtracking bitmask_search{branch, finish, recount_with_mirror};

}  // namespace boardbench::queens
