#pragma once

#include <algorithm>
#include <memory>

#include "core/tasks.hpp"
#include "exec/threads/task_order.hpp"

namespace boardbench::exec {

/// A list whose task i is the i-th stretch of `length` tasks of another, which outlives it.
class Stretches final : public TaskList {
 public:
  Stretches(const TaskList& tasks, std::uint64_t length) : tasks_(tasks), length_(length) {}

  [[nodiscard]] std::uint64_t size() const override {
    return (tasks_.size() + length_ - 1) / length_;
  }
  [[nodiscard]] std::unique_ptr<Worker> make_worker(Isa isa) const override {
    return std::make_unique<StretchWorker>(*this, isa);
  }

 private:
  class StretchWorker final : public Worker {
   public:
    StretchWorker(const Stretches& list, Isa isa)
        : list_(list), worker_(list.tasks_.make_worker(isa)) {}

    void start(const std::stop_token& stop) override { worker_->start(stop); }

    std::optional<Tally> run(std::uint64_t stretch, const std::stop_token& stop) override {
      const std::uint64_t first = stretch * list_.length_;
      const auto tasks = numbers_in({first, std::min(first + list_.length_, list_.tasks_.size())});
      worker_->expect(tasks);
      Tally sum;
      for (const std::uint64_t task : tasks) {
        const std::optional<Tally> tally = worker_->run(task, stop);
        if (!tally) return std::nullopt;
        sum += *tally;
      }
      return sum;
    }

   private:
    const Stretches& list_;
    std::unique_ptr<Worker> worker_;
  };

  const TaskList& tasks_;
  std::uint64_t length_;
};

}  // namespace boardbench::exec
