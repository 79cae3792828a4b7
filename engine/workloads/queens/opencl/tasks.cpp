// A GPU counts a task of a middling board in less time than a launch takes. So when a worker is
// asked for one task, it counts a batch of those that it expects, and keeps their tallies.
#include "workloads/queens/opencl/tasks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "workloads/queens/kernels/join/plan.hpp"
#include "workloads/queens/kernels/slots.hpp"
#include "workloads/queens/opencl/counter.hpp"

namespace boardbench::queens::opencl {
namespace {

using Numbers = std::deque<std::uint64_t>;

class DeviceTasks final : public TaskList {
 public:
  DeviceTasks(Setup setup, const Problem& problem)
      : setup_(std::move(setup)),
        board_size_(problem.size),
        plan_(problem.size, join::cuts(problem.size, problem.revision)),
        on_cpu_(queens::split(problem)),
        counter_(setup_) {}

  [[nodiscard]] std::uint64_t size() const override { return on_cpu_->size(); }

  /// Enough to fill a large GPU. From size 27 one task does that.
  [[nodiscard]] std::uint64_t least_grain() const override {
    return 1024 >> 2 * std::clamp(board_size_ - 22, 0, 5);
  }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(Isa isa) const override {
    return std::make_unique<DeviceWorker>(*this, isa);
  }

 private:
  class DeviceWorker final : public Worker {
   public:
    DeviceWorker(const DeviceTasks& list, Isa isa) : list_(list) {
      if (list.size() > list.plan_.size()) on_cpu_ = list.on_cpu_->make_worker(isa);
    }

    void expect(std::span<const std::uint64_t> tasks) override {
      expected_.assign(tasks.begin(), tasks.end());
      std::erase_if(expected_, [&](std::uint64_t task) { return task >= list_.plan_.size(); });
      counted_.clear();
    }

    std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) override {
      if (task >= list_.plan_.size()) return on_cpu_->run(task, stop);
      if (expected_.empty() || expected_.front() != task) expect({&task, 1});
      if (counted_.empty()) counted_ = list_.count_batch(expected_, stop);
      if (counted_.empty()) return std::nullopt;
      Tally tally;
      tally[total_slot] = counted_.front();
      expected_.pop_front();
      counted_.pop_front();
      return tally;
    }

   private:
    const DeviceTasks& list_;
    std::unique_ptr<Worker> on_cpu_;  ///< For the tasks past the plan's, if there are any.
    Numbers expected_;
    Numbers counted_;  ///< The solutions of the first expected tasks.
  };

  /// The solutions of the first of these tasks: of one at least, or of none after a stop.
  Numbers count_batch(const Numbers& tasks, const std::stop_token& stop) const try {
    const std::scoped_lock lock(mutex_);
    std::vector<join::Pairing> pairings;
    std::vector<std::size_t> owners;  // By pairing, its task's place in `tasks`.
    Numbers sums;
    while (sums.size() < tasks.size() && pairings.size() < counter_.batch_size()) {
      const std::vector<join::Pairing> own = plan_.pairings(tasks[sums.size()]);
      pairings.insert(pairings.end(), own.begin(), own.end());
      owners.resize(pairings.size(), sums.size());
      sums.push_back(0);
    }
    const std::vector<std::uint64_t> solutions = counter_.count(pairings, stop);
    if (stop.stop_requested()) return {};
    for (std::size_t at = 0; at < solutions.size(); ++at) sums[owners[at]] += solutions[at];
    return sums;
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(
        fmt::format("counting on {} failed: {}", setup_.device.name, error.what()));
  }

  Setup setup_;
  int board_size_;
  join::Plan plan_;
  std::unique_ptr<TaskList> on_cpu_;
  mutable std::mutex mutex_;
  mutable Counter counter_;
};

}  // namespace

std::unique_ptr<TaskList> split(const Setup& setup, const Problem& problem) {
  return std::make_unique<DeviceTasks>(setup, problem);
}

}  // namespace boardbench::queens::opencl
