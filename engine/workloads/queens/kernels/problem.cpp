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

std::unique_ptr<TaskList> kernel_tasks(const Problem& problem) {
  if (!problem.kernel->has_depth) return problem.kernel->split(problem.size);
  return std::make_unique<BoardTasks>(*problem.kernel->search, problem.size, problem.split_depth,
                                      max_kernel_tasks);
}

std::unique_ptr<TaskList> turn_tasks(int size) {
  const int depth = std::max(1, (size + 1) / 2 - turn_levels_per_task);
  return std::make_unique<BoardTasks>(turn_search, size, depth, max_turn_tasks);
}

}  // namespace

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

std::unique_ptr<TaskList> split(const Problem& problem) {
  if (!problem.distinct) return kernel_tasks(problem);
  return std::make_unique<Chain>(kernel_tasks(problem), turn_tasks(problem.size));
}

}  // namespace boardbench::queens
