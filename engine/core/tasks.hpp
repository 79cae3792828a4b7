// What a workload shows the driver: a numbered list of tasks whose tallies combine. A task's tally
// depends only on the job and the task's number, so the answer is the same however work is spread.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>

#include "core/fingerprint.hpp"
#include "core/isa.hpp"
#include "core/tally.hpp"

namespace boardbench {

/// The numbers from `begin` up to, and not including, `end`.
struct Range {
  std::uint64_t begin = 0;
  std::uint64_t end = 0;

  [[nodiscard]] std::uint64_t size() const { return end - begin; }
  bool operator==(const Range&) const = default;
};

/// A worker could not do a task, for a cause that the user can mend. The run fails, and can be
/// resumed.
class TaskFault : public std::runtime_error {
 public:
  enum class Earlier { sound, suspect };  ///< The tasks that have finished.

  explicit TaskFault(const std::string& why, Earlier earlier = Earlier::sound)
      : std::runtime_error(why), earlier_(earlier) {}
  [[nodiscard]] Earlier earlier() const { return earlier_; }
  /// Of several faults in one run, the first of the gravest is reported.
  [[nodiscard]] bool is_graver_than(const std::optional<TaskFault>& other) const {
    return !other || earlier_ > other->earlier_;
  }

 private:
  Earlier earlier_;
};

/// A program speaks an earlier release's protocol, which casts no doubt on its recorded answers.
class OutdatedProgram : public TaskFault {
 public:
  using TaskFault::TaskFault;
};

/// One thread's private state. It runs any of its list's tasks, in any order. It may throw
/// TaskFault.
class Worker {
 public:
  virtual ~Worker() = default;

  /// The task's tally, or nothing if it was stopped. A stop is noticed within a few milliseconds.
  virtual std::optional<Tally> run(std::uint64_t task, const std::stop_token& stop) = 0;

  /// Slow work before the first task and after the last, which a timed run keeps off its clock.
  virtual void start(const std::stop_token& /*stop*/) {}
  virtual void finish(const std::stop_token& /*stop*/) {}

  /// A hint of the tasks that `run` will be asked for next, in order. A device does many at once.
  virtual void expect(std::span<const std::uint64_t> /*tasks*/) {}
  /// True if it would rather hear of further tasks before it runs those that it expects. The next
  /// call of `expect` then adds to them. That is how a device is given work ahead of time.
  [[nodiscard]] virtual bool wants_more() const { return false; }
};

/// A job, split into tasks numbered from 0. It is shared by all threads and outlives its workers.
class TaskList {
 public:
  virtual ~TaskList() = default;

  [[nodiscard]] virtual std::uint64_t size() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Worker> make_worker(Isa isa) const = 0;

  /// How many tasks a worker must `expect` at a time to reach its full speed.
  [[nodiscard]] virtual std::uint64_t least_grain() const { return 1; }
  /// How many neighbouring tasks to keep together in the order of running, where a worker is faster
  /// for having just run the one before.
  [[nodiscard]] virtual std::uint64_t least_block() const { return 1; }
  /// Whether its workers are to be told what to `expect`.
  [[nodiscard]] virtual bool looks_ahead() const { return least_grain() > 1; }

  /// Whether its workers only pass tasks to other processes. The run's CPU time is then that of
  /// those processes.
  [[nodiscard]] virtual bool runs_outside() const { return false; }
  /// That time, as of about a second ago, or exactly once the workers have finished.
  [[nodiscard]] virtual double outside_cpu_s() const { return 0; }

  /// The best result so far, if its workers share one to prune their work.
  [[nodiscard]] virtual std::optional<Tally> bound() const { return std::nullopt; }
  /// Tells them what an earlier piece of the run has found, or another rank. Any thread may.
  virtual void tighten(const Tally& /*found*/) const {}

  /// A few of the tasks that its workers have finished, if a user's program ran them.
  [[nodiscard]] virtual Witnesses witnesses() const { return {}; }
};

}  // namespace boardbench
