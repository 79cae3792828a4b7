#include "workloads/sudoku/search/search.hpp"

#include <algorithm>
#include <utility>

#include "workloads/sudoku/search/runner.hpp"

namespace boardbench::sudoku {
namespace {

constexpr std::uint64_t wanted_tasks = 512;
constexpr std::uint64_t longest_block = 4096;
/// A restart on the empty grid takes steps of the order of cells^2; this many take a few ms.
constexpr std::uint64_t steps_of_a_task = 1 << 21;
/// A puzzle can take far longer than the empty grid.
constexpr std::uint64_t puzzle_slowdown = 32;

std::uint64_t all_restarts(const Search& search) {
  return search.restarts * (search.puzzles ? search.puzzles->size() : 1);
}

/// Short enough for a small job to feed many threads, and for any task to be brief.
std::uint64_t block_length(const Search& search) {
  const std::uint64_t share = std::min(all_restarts(search) / wanted_tasks, longest_block);
  const std::uint64_t for_lanes = search.strategy->shortest_block(search);
  if (for_lanes > 1) return std::max(share, for_lanes);
  const std::uint64_t cells = search.shape.cells();
  const std::uint64_t brief =
      steps_of_a_task / (cells * cells * (search.puzzles ? puzzle_slowdown : 1));
  return std::max<std::uint64_t>(std::min(share, brief), 1);
}

class BlockWorker final : public Worker {
 public:
  BlockWorker(const Search& search, const Visitor& visit, Isa isa)
      : search_(search), visit_(visit), runner_(search, isa) {}

  std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) override {
    return runner_.run(restarts_of(search_, task), false, stop, visit_);
  }

 private:
  const Search& search_;
  const Visitor& visit_;
  Runner runner_;
};

class Blocks final : public TaskList {
 public:
  Blocks(Search search, Visitor visit) : search_(std::move(search)), visit_(std::move(visit)) {}

  [[nodiscard]] std::uint64_t size() const override {
    const std::uint64_t length = block_length(search_);
    return (all_restarts(search_) + length - 1) / length;
  }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(Isa isa) const override {
    return std::make_unique<BlockWorker>(search_, visit_, isa);
  }

 private:
  Search search_;
  Visitor visit_;
};

}  // namespace

std::uint64_t default_max_steps(const Strategy& strategy, Shape shape, bool has_givens) {
  const Budgets budgets = strategy.budgets(shape);
  return has_givens ? budgets.puzzle : budgets.empty_grid;
}

std::uint64_t default_policy_steps(const Strategy& strategy, Shape shape) {
  return strategy.budgets(shape).attempt;
}

std::unique_ptr<TaskList> split(const Search& search, const Visitor& visit) {
  return std::make_unique<Blocks>(search, visit);
}

Range restarts_of(const Search& search, std::uint64_t task) {
  const std::uint64_t length = block_length(search);
  return {task * length, std::min((task + 1) * length, all_restarts(search))};
}

std::uint64_t task_of(const Search& search, std::uint64_t restart) {
  return restart / block_length(search);
}

Totals read_totals(const Tally& tally) {
  return {tally[0], tally[1], tally[2], tally[3], tally[4], tally[5], tally[6]};
}

Tally to_tally(const Totals& totals) {
  return {{totals.restarts, totals.solved, totals.unsolvable, totals.steps, totals.checksum,
           totals.invalid, totals.solutions}};
}

}  // namespace boardbench::sudoku
