#include "workloads/queens/kernels/board_tasks.hpp"

#include <algorithm>
#include <utility>

namespace boardbench::queens {
namespace {

class BoardWorker final : public Worker {
 public:
  BoardWorker(const BoardTasks& tasks, Backtracking search, Isa isa)
      : tasks_(tasks), search_(search), isa_(isa) {}

  std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) override {
    const auto [board, nodes] = tasks_.start_of(task);
    std::optional<Tally> tally = board ? search_.finish(*board, isa_, stop) : Tally{};
    if (tally && search_.counts_nodes) tally->nodes += nodes;
    return tally;
  }

 private:
  const BoardTasks& tasks_;
  Backtracking search_;
  Isa isa_;
};

}  // namespace

void branch_on_row(const Board& board, int row, Lines columns, std::vector<Board>& children) {
  for_each_line(board.free_cells(row) & columns,
                [&](int column) { children.push_back(board.with_queen(row, column)); });
}

BoardTasks::BoardTasks(Backtracking search, int size, int depth, std::uint64_t task_limit)
    : search_(search), stems_{Board(size)} {
  while (depth_ < depth && grow_stems(std::min(max_stems, task_limit))) ++depth_;
  for (; depth_ < depth && this->size() * (size - depth_) <= task_limit; ++depth_) {
    radices_.push_back(size - depth_);
    tasks_per_stem_ *= radices_.back();
  }
}

/// Replaces the stems by their children, unless there are none or more than `limit`.
bool BoardTasks::grow_stems(std::uint64_t limit) {
  std::vector<Board> children;
  for (const Board& stem : stems_) {
    search_.branch(stem, children);
    if (children.size() > limit) return false;
  }
  if (children.empty()) return false;  // Digits take over, so that a job always has a task.
  stems_ = std::move(children);
  stem_nodes_ += stems_.size();
  return true;
}

BoardTasks::Start BoardTasks::start_of(std::uint64_t task) const {
  Board board = stems_[task / tasks_per_stem_];
  std::uint64_t nodes = task == 0 ? stem_nodes_ : 0;
  std::uint64_t place_value = tasks_per_stem_;
  std::vector<Board> children;
  for (const int radix : radices_) {
    place_value /= radix;
    const std::uint64_t digit = task / place_value % radix;
    children.clear();
    search_.branch(board, children);
    if (digit >= children.size()) return {std::nullopt, nodes};
    board = children[digit];
    if (task % place_value == 0) ++nodes;  // It is the first task below that board.
  }
  return {board, nodes};
}

std::unique_ptr<Worker> BoardTasks::make_worker(Isa isa) const {
  return std::make_unique<BoardWorker>(*this, search_, isa);
}

}  // namespace boardbench::queens
