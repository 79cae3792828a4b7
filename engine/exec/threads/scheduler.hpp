// Which thread runs which tasks. Search trees are so uneven that the choice matters, and it is one
// of the things that this program is there to measure.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <stop_token>
#include <string_view>

#include "core/run.hpp"
#include "exec/threads/task_queue.hpp"

namespace boardbench::exec {

inline constexpr int max_threads = 1024;

enum class Scheduler {
  equal_split,  ///< Each thread gets one stretch of the tasks, and keeps to it.
  queue,        ///< A thread that is free draws the next grain from a shared queue.
  steal,        ///< oneTBB's `parallel_for`: a thread that is free steals from one that is not.
};
inline constexpr std::array<std::string_view, 3> scheduler_names{"static", "queue", "steal"};

/// The threads of one process, and how they share its tasks.
struct Team {
  int threads = 1;
  Isa isa;
  Scheduler scheduler = Scheduler::queue;
  std::uint64_t grain = 0;  ///< The most tasks that a thread takes on at once; 0 for automatic.
  bool pin = false;
  int first_cpu = 0;  ///< If pinned, thread i takes the topology's CPU first_cpu + i.
  int ranks = 1;      ///< How many such teams draw on the job.

  [[nodiscard]] std::uint64_t grain_for(const TaskList& tasks) const;
};

Team team_for(const Setting& setting);

/// What a scheduler works with. `run` does not throw.
struct Assignment {
  const Team& team;
  TaskQueue& queue;
  const TaskList& tasks;
  std::stop_token stop;
  std::function<void(int thread, Range)> run;
};

/// One run's state of a scheduler.
class Schedule {
 public:
  virtual ~Schedule() = default;
  /// A thread spends its whole `life` in here.
  virtual void host(int /*thread*/, const std::function<void()>& life) { life(); }
  /// Called once, as the clock starts. It gives every thread its first tasks, so that all of them
  /// take part even when they outnumber the cores.
  virtual void deal() = 0;
  /// Returns when the thread has nothing of its own left to do.
  virtual void work(int thread) = 0;
  /// Called by every thread after its `work`, even if that threw.
  virtual void help_others(int /*thread*/) {}
};

std::unique_ptr<Schedule> make_schedule(Assignment assignment);

}  // namespace boardbench::exec
