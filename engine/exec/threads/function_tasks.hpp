#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "core/tasks.hpp"

namespace boardbench::exec {

/// A task list made of a function, for work that needs no class of its own.
class FunctionTasks final : public TaskList {
 public:
  using Run = std::function<std::optional<Tally>(std::uint64_t task, const std::stop_token&)>;

  /// `make_run` is called once for each thread, and may give its result private state.
  FunctionTasks(std::uint64_t count, std::function<Run(Isa)> make_run)
      : count_(count), make_run_(std::move(make_run)) {}

  [[nodiscard]] std::uint64_t size() const override { return count_; }
  [[nodiscard]] std::unique_ptr<Worker> make_worker(Isa isa) const override {
    return std::make_unique<FunctionWorker>(make_run_(isa));
  }

 private:
  class FunctionWorker final : public Worker {
   public:
    explicit FunctionWorker(Run run) : run_(std::move(run)) {}
    std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) override {
      return run_(task, stop);
    }

   private:
    Run run_;
  };

  std::uint64_t count_;
  std::function<Run(Isa)> make_run_;
};

}  // namespace boardbench::exec
