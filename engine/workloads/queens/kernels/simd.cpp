#include "workloads/queens/kernels/simd.hpp"

#include "workloads/queens/kernels/border.hpp"
#include "workloads/queens/kernels/fill_order.hpp"
#include "workloads/queens/kernels/recount.hpp"
#include "workloads/queens/kernels/vector_search.hpp"

namespace boardbench::queens {
namespace {

void branch(const Board& board, std::vector<Board>& children) {
  if (has_full_border(board)) {
    branch_on_row(board, tightest_row(board), board.open_columns(), children);
  } else {
    branch_on_border(board, children);
  }
}

void count(const Board& board, Isa isa, Tally& tally, const std::stop_token& stop) {
  if (stop.stop_requested()) return;
  if (has_full_border(board)) {
    const auto [completions, nodes] = count_completions(board, isa, stop);
    credit_images(tally, board, completions);
    tally.nodes += nodes;
    return;
  }
  std::vector<Board> children;
  branch_on_border(board, children);
  tally.nodes += children.size();
  for (const Board& child : children) count(child, isa, tally, stop);
}

std::optional<Tally> finish(const Board& board, Isa isa, const std::stop_token& stop) {
  Tally tally;
  count(board, isa, tally, stop);
  if (stop.stop_requested()) return std::nullopt;
  return tally;
}

}  // namespace

constinit const Backtracking simd_search{branch, finish, recount_by_border};

}  // namespace boardbench::queens
