// After xiaojun's PHP eight-queens program (2015). It is the baseline, and is left untuned.
#include "workloads/queens/kernels/classic.hpp"

#include <array>

#include "workloads/queens/kernels/recount.hpp"
#include "workloads/queens/kernels/slots.hpp"

namespace boardbench::queens {
namespace {

/// A search of fewer rows takes well under a millisecond, and need not look for a stop.
constexpr int rows_worth_stopping = 8;

class FlagSearch {
 public:
  FlagSearch(const Board& board, const std::stop_token& stop) : size_(board.size()), stop_(stop) {
    for (int row = 0; row < board.queens(); ++row) set_flags(row, board.column_of(row), true);
  }

  /// The number of ways to fill the rows from `row` down.
  std::uint64_t count_from(int row) {
    if (row == size_) return 1;
    if (size_ - row >= rows_worth_stopping && stop_.stop_requested()) return 0;
    std::uint64_t solutions = 0;
    for (int column = 0; column < size_; ++column) {
      if (is_attacked(row, column)) continue;
      set_flags(row, column, true);
      ++nodes_;
      solutions += count_from(row + 1);
      set_flags(row, column, false);
    }
    return solutions;
  }

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  [[nodiscard]] bool is_attacked(int row, int column) const {
    return columns_[column] || sums_[row + column] || differences_[row - column + size_];
  }

  void set_flags(int row, int column, bool taken) {
    columns_[column] = sums_[row + column] = differences_[row - column + size_] = taken;
  }

  int size_;
  const std::stop_token& stop_;
  std::array<bool, max_size> columns_{};
  std::array<bool, 2 * max_size> sums_{};
  std::array<bool, 2 * max_size> differences_{};
  std::uint64_t nodes_ = 0;
};

void branch(const Board& board, std::vector<Board>& children) {
  branch_on_row(board, board.queens(), board.open_columns(), children);
}

std::optional<Tally> finish(const Board& board, Isa /*isa*/, const std::stop_token& stop) {
  FlagSearch search(board, stop);
  const std::uint64_t solutions = search.count_from(board.queens());
  if (stop.stop_requested()) return std::nullopt;
  Tally tally{.nodes = search.nodes()};
  credit(tally, board.column_of(0), solutions);
  return tally;
}

}  // namespace

constinit const Backtracking classic_search{branch, finish, recount_by_first_row};

}  // namespace boardbench::queens
