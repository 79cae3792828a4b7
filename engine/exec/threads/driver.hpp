// The one parallel driver: it starts a team's threads together, lets a scheduler share the tasks
// among them, and times them. It knows no workload and does no I/O.
#pragma once

#include <chrono>
#include <functional>
#include <stop_token>

#include "core/tasks.hpp"
#include "exec/threads/clock.hpp"
#include "exec/threads/scheduler.hpp"
#include "exec/threads/task_queue.hpp"

namespace boardbench::exec {

/// The tasks that one worker finished in about a millisecond, or in the time of one longer task.
/// Workers share nothing but batches, so that work does not grow with the number of grains.
struct Batch {
  Ranges tasks;  ///< In the order of running. It is empty if the first task was stopped.
  Tally tally{};
  int rank = 0;
  int worker = 0;
  double start_s = 0;  ///< From the driver's own start, like `end_s`.
  double end_s = 0;
  double busy_s = 0;     ///< The part of that time which was spent in tasks.
  double longest_s = 0;  ///< Of its tasks.

  [[nodiscard]] std::uint64_t size() const;
};

/// Receives each batch on the thread that ran it.
using Sink = std::function<void(const Batch&)>;

/// What the calling thread does while the workers search: progress, checkpoints, messages.
struct Watch {
  std::chrono::microseconds interval = std::chrono::milliseconds(50);
  std::function<void()> tick = [] {};
  /// Called once before any tick, when every worker is ready or one has failed. The clock starts
  /// as it returns.
  std::function<void()> ready{};
};

struct Times {
  double wall_s = 0;  ///< From the moment every thread is ready until the last task has ended.
  double cpu_s = 0;
  double busy_s = 0;                 ///< The tasks' summed wall time.
  std::optional<Waiting> waiting{};  ///< The part of `busy_s` without a core.
  double startup_s = 0;              ///< Until every worker was ready, before `wall_s` began.
  std::vector<Stretch> stretches{};  ///< If there is one worker.
};

/// Runs the queue's tasks on exactly `team.threads` threads, until none is left or `stop` is
/// requested. An exception from a task, the sink or the watch stops the rest and is rethrown.
Times drive(const TaskList& tasks, const Team& team, TaskQueue& queue, const Sink& sink,
            const std::stop_token& stop, const Watch& watch = {},
            const Clock& clock = system_clock());

/// Runs all the tasks, for what they do on the side.
Times drive_all(const TaskList& tasks, const Team& team, const std::stop_token& stop,
                const Watch& watch = {}, const Clock& clock = system_clock());

}  // namespace boardbench::exec
