#include "workloads/queens/kernels/problem.hpp"

#include <algorithm>
#include <utility>

#include "workloads/queens/kernels/board_tasks.hpp"
#include "workloads/queens/kernels/turns.hpp"

namespace boardbench::queens {
namespace {

constexpr std::uint64_t max_turn_tasks = BoardTasks::max_stems;
constexpr std::uint64_t max_kernel_tasks = max_tasks - max_turn_tasks;

/// A task of the turn search that places this many pairs of queens takes under a millisecond.
constexpr int turn_levels_per_task = 7;

/// Ample for the pools of the vector search, which are the most that any such worker holds.
constexpr std::uint64_t backtracking_memory = 1 << 20;

/// One list of tasks after another.
class Chain final : public TaskList {
 public:
  Chain(std::unique_ptr<TaskList> first, std::unique_ptr<TaskList> second)
      : first_(std::move(first)), second_(std::move(second)) {}

  [[nodiscard]] std::uint64_t size() const override { return first_->size() + second_->size(); }
  [[nodiscard]] std::uint64_t least_block() const override { return first_->least_block(); }
  [[nodiscard]] std::unique_ptr<Worker> make_worker(Isa isa) const override {
    return std::make_unique<ChainWorker>(*this, isa);
  }

 private:
  class ChainWorker final : public Worker {
   public:
    ChainWorker(const Chain& chain, Isa isa)
        : first_size_(chain.first_->size()),
          first_(chain.first_->make_worker(isa)),
          second_(chain.second_->make_worker(isa)) {}

    std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) override {
      return task < first_size_ ? first_->run(task, stop) : second_->run(task - first_size_, stop);
    }

   private:
    std::uint64_t first_size_;
    std::unique_ptr<Worker> first_;
    std::unique_ptr<Worker> second_;
  };

  std::unique_ptr<TaskList> first_;
  std::unique_ptr<TaskList> second_;
};

enum class Route { count, recount };

Backtracking by_route(Backtracking search, Route route) {
  if (route == Route::recount) search.finish = search.recount;
  return search;
}

std::unique_ptr<TaskList> kernel_tasks(const Problem& problem, Route route) {
  const Kernel& kernel = *problem.kernel;
  if (kernel.has_depth) {
    return std::make_unique<BoardTasks>(by_route(*kernel.search, route), problem.size,
                                        problem.split_depth, max_kernel_tasks);
  }
  const auto split_by = route == Route::count ? kernel.split : kernel.split_for_audit;
  return split_by(problem.size, problem.revision);
}

std::unique_ptr<TaskList> turn_tasks(int size, Route route) {
  const int depth = std::max(1, (size + 1) / 2 - turn_levels_per_task);
  return std::make_unique<BoardTasks>(by_route(turn_search, route), size, depth, max_turn_tasks);
}

std::unique_ptr<TaskList> all_tasks(const Problem& problem, Route route) {
  if (!problem.distinct) return kernel_tasks(problem, route);
  return std::make_unique<Chain>(kernel_tasks(problem, route), turn_tasks(problem.size, route));
}

}  // namespace

int latest_revision(const Kernel& kernel, int size) {
  return kernel.has_depth ? kernel.revision : kernel.latest_revision(size);
}

int default_split_depth(const Kernel& kernel, int size) {
  const int wanted = std::max(kernel.least_default_depth, size - kernel.rows_per_task);
  return usable_split_depth(kernel, size, wanted);
}

int usable_split_depth(const Kernel& kernel, int size, int wanted) {
  if (!kernel.has_depth) return 0;
  return BoardTasks(*kernel.search, size, std::clamp(wanted, 1, size), max_kernel_tasks).depth();
}

std::uint64_t memory_per_thread(const Problem& problem) {
  return problem.kernel->has_depth ? backtracking_memory
                                   : problem.kernel->memory_per_thread(problem.size);
}

std::unique_ptr<TaskList> split(const Problem& problem) { return all_tasks(problem, Route::count); }

std::unique_ptr<TaskList> split_for_audit(const Problem& problem) {
  return all_tasks(problem, Route::recount);
}

}  // namespace boardbench::queens
