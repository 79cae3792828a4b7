// A GPU counts a task of a middling board in less time than a launch takes. So a worker has the
// device count the tasks that it expects, and hands out their tallies as it is asked for them.
#include "workloads/queens/opencl/tasks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <stdexcept>
#include <utility>

#include "workloads/queens/kernels/join/plan.hpp"
#include "workloads/queens/kernels/slots.hpp"
#include "workloads/queens/opencl/counter.hpp"

namespace boardbench::queens::opencl {
namespace {

class DeviceTasks final : public TaskList {
 public:
  DeviceTasks(Setup setup, const Problem& problem)
      : setup_(std::move(setup)),
        board_size_(problem.size),
        plan_(problem.size, join::cuts(problem.size, problem.revision)),
        on_cpu_(queens::split(problem)),
        counter_(setup_, plan_) {}

  [[nodiscard]] std::uint64_t size() const override { return on_cpu_->size(); }

  /// Some milliseconds of a large GPU's time. From size 27 one task is more than that.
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
      list_.with_counter([&](Counter& counter) {
        for (const std::uint64_t task : tasks) {
          if (task < list_.plan_.size()) counter.expect(task);
        }
      });
    }

    [[nodiscard]] bool wants_more() const override {
      return list_.with_counter([](const Counter& counter) { return counter.wants_more(); });
    }

    std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) override {
      if (task >= list_.plan_.size()) return on_cpu_->run(task, stop);
      const std::optional<std::uint64_t> solutions =
          list_.with_counter([&](Counter& counter) { return counter.solutions(task, stop); });
      if (!solutions) return std::nullopt;
      Tally tally;
      tally[total_slot] = *solutions;
      return tally;
    }

   private:
    const DeviceTasks& list_;
    std::unique_ptr<Worker> on_cpu_;  ///< For the tasks past the plan's, if there are any.
  };

  /// A failure leaves the counter in no state to go on, so every later call fails alike.
  template <typename Action>
  std::invoke_result_t<Action, Counter&> with_counter(const Action& action) const {
    const std::scoped_lock lock(mutex_);
    try {
      if (!failure_) return action(counter_);
    } catch (const std::runtime_error& error) {
      failure_ = fmt::format("counting on {} failed: {}", setup_.device.name, error.what());
    }
    throw std::runtime_error(*failure_);
  }

  Setup setup_;
  int board_size_;
  join::Plan plan_;
  std::unique_ptr<TaskList> on_cpu_;
  mutable std::mutex mutex_;
  mutable Counter counter_;
  mutable std::optional<std::string> failure_;
};

}  // namespace

std::unique_ptr<TaskList> split(const Setup& setup, const Problem& problem) {
  return std::make_unique<DeviceTasks>(setup, problem);
}

}  // namespace boardbench::queens::opencl
