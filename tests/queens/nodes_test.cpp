// The queens that the kernels say they placed, against searches on coordinates alone.
#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <span>
#include <vector>

#include "queens/plain_search.hpp"
#include "queens/problems.hpp"
#include "support/run_tasks.hpp"
#include "workloads/queens/kernels/border.hpp"
#include "workloads/queens/kernels/fill_order.hpp"
#include "workloads/queens/kernels/vector_search.hpp"

namespace boardbench::queens {
namespace {

using testing::kernel_named;
using testing::Queens;

std::uint64_t nodes_of(std::string_view name, int size, int depth, bool distinct = false,
                       Isa isa = best_isa()) {
  const Kernel& kernel = kernel_named(name);
  const Problem problem{size, &kernel, usable_split_depth(kernel, size, depth), distinct};
  return testing::run_tasks(*split(problem), isa).nodes;
}

struct PlainTree {
  int size;
  int first_columns = size;  ///< Those that row 0 may use.
  std::size_t lookahead = 0;

  [[nodiscard]] Queens safe_cells(const Queens& queens, int row) const {
    Queens cells;
    for (int column = 0; column < (row == 0 ? first_columns : size); ++column) {
      if (testing::is_safe(queens, {row, column})) cells.push_back({row, column});
    }
    return cells;
  }

  /// The placements in `rows`, filled in that order.
  std::uint64_t below(Queens& queens, std::span<const int> rows) const {
    if (rows.empty()) return 0;
    const auto rest = rows.subspan(1);
    const auto has_room = [&](int row) { return !safe_cells(queens, row).empty(); };
    std::uint64_t nodes = 0;
    for (const auto queen : safe_cells(queens, rows.front())) {
      queens.push_back(queen);
      const bool goes_on =
          std::ranges::all_of(rest.first(std::min(lookahead, rest.size())), has_room);
      nodes += 1 + (goes_on ? below(queens, rest) : 0);
      queens.pop_back();
    }
    return nodes;
  }

  [[nodiscard]] std::uint64_t from_the_top() const {
    std::vector<int> rows(size);
    std::iota(rows.begin(), rows.end(), 0);
    Queens none;
    return below(none, rows);
  }
};

/// The open rows of a board that has some, in the order in which the vector search fills them.
std::vector<int> fill_order(const Board& board) {
  std::vector<int> rows;
  Lines open = board.open_rows();
  for (const Move& move : plan_moves(board)) {
    open ^= line(rows.emplace_back(lowest(open) + move.row.rising_shift));
  }
  rows.push_back(lowest(open));
  return rows;
}

std::uint64_t plain_simd_nodes(const Board& board) {
  if (board.queens_left() == 0) return 0;
  if (has_full_border(board)) {
    Queens queens;
    for (int row = 0; row < board.size(); ++row) {
      if (board.has_queen_in_row(row)) queens.push_back({row, board.column_of(row)});
    }
    return PlainTree{.size = board.size(), .lookahead = 3}.below(queens, fill_order(board));
  }
  std::vector<Board> children;
  branch_on_border(board, children);
  std::uint64_t nodes = children.size();
  for (const Board& child : children) nodes += plain_simd_nodes(child);
  return nodes;
}

TEST(Nodes, ClassicPlacesTheTextbooksQueensAtEveryDepth) {
  for (int depth = 1; depth <= 8; ++depth) EXPECT_EQ(nodes_of("classic", 8, depth), 2056U);
  EXPECT_EQ(nodes_of("classic", 8, 3, /*distinct=*/true), 2056U);
}

TEST(Nodes, RowByRowKernelsMatchAPlainSearchAtEveryDepth) {
  for (int size = 1; size <= 9; ++size) {
    const std::uint64_t whole = PlainTree{size}.from_the_top();
    const std::uint64_t left_half = PlainTree{size, (size + 1) / 2}.from_the_top();
    for (int depth = 1; depth <= size; ++depth) {
      EXPECT_EQ(nodes_of("classic", size, depth), whole) << size << ", depth " << depth;
      EXPECT_EQ(nodes_of("bitmask", size, depth), left_half) << size << ", depth " << depth;
    }
  }
}

TEST(Nodes, TasksBelowTheStemsShareTheirAncestors) {
  const Backtracking& search = *kernel_named("classic").search;
  const BoardTasks tasks(search, 11, 9, max_tasks);
  ASSERT_GT(tasks.size(), 4 * BoardTasks::max_stems);
  EXPECT_EQ(testing::run_tasks(tasks, best_isa()).nodes, nodes_of("classic", 11, 1));
}

TEST(Nodes, SimdMatchesAPlainSearchOnEveryInstructionSet) {
  for (int size = 1; size <= 11; ++size) {
    const std::uint64_t expected = plain_simd_nodes(Board(size));
    for (const Isa isa : isa_variants()) {
      for (const int depth : {1, 3}) {  // Deeper splits look no rows ahead, so their trees differ.
        EXPECT_EQ(nodes_of("simd", size, depth, false, isa), expected) << size << ' ' << isa.name;
      }
    }
  }
}

TEST(Nodes, JoinHasNone) { EXPECT_EQ(nodes_of("join", 10, 0, /*distinct=*/true), 0U); }

}  // namespace
}  // namespace boardbench::queens
