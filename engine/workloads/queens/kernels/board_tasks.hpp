// Cuts a backtracking search into tasks: one for each board at some depth of the search tree.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <stop_token>
#include <vector>

#include "core/tasks.hpp"
#include "workloads/queens/kernels/board.hpp"

namespace boardbench::queens {

/// What a search finds below a board.
struct Subtree {
  std::uint64_t solutions = 0;
  std::uint64_t nodes = 0;  ///< The queens that it placed.
};

/// A search, as the top of its tree and a way to finish any board there.
struct Backtracking {
  /// Appends the board's children, of which there are at most as many as it has queens left.
  void (*branch)(const Board&, std::vector<Board>& children);
  /// The tally of everything below the board, or nothing if it was stopped.
  std::optional<Tally> (*finish)(const Board&, Isa, const std::stop_token&);
  /// The same tally by an independent route, for audits.
  std::optional<Tally> (*recount)(const Board&, Isa, const std::stop_token&);
  bool counts_nodes = true;
};

/// Appends the boards that add a queen to `row`, in any of `columns` that is free.
void branch_on_row(const Board& board, int row, Lines columns, std::vector<Board>& children);

/// The boards at one depth of a search tree, numbered from left to right.
///
/// Finding them all could take as long as the search itself. So only the top of the tree is held,
/// down to the last level of at most `max_stems` boards. Below such a stem, each digit of a task's
/// number picks a child, and a task whose digit names no child is empty.
class BoardTasks final : public TaskList {
 public:
  static constexpr std::uint64_t max_stems = 1 << 15;

  /// Goes down `depth` levels, or as many as give at most `task_limit` tasks.
  BoardTasks(Backtracking search, int size, int depth, std::uint64_t task_limit);

  [[nodiscard]] std::uint64_t size() const override { return stems_.size() * tasks_per_stem_; }
  [[nodiscard]] std::unique_ptr<Worker> make_worker(Isa isa) const override;

  [[nodiscard]] int depth() const { return depth_; }

  struct Start {
    std::optional<Board> board;  ///< Nothing if the task is empty.
    /// Its share of the queens that the split places. Each belongs to just one task.
    std::uint64_t nodes = 0;
  };
  [[nodiscard]] Start start_of(std::uint64_t task) const;

 private:
  bool grow_stems(std::uint64_t limit);

  Backtracking search_;
  std::vector<Board> stems_;
  std::uint64_t stem_nodes_ = 0;  ///< On all the levels down to the stems.
  std::uint64_t tasks_per_stem_ = 1;
  std::vector<int> radices_;  ///< One for each level below the stems.
  int depth_ = 0;
};

}  // namespace boardbench::queens
