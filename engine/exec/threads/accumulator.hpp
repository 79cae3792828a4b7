// Adds up the batches of tasks that workers finish: their tally, their numbers and their times.
#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <map>
#include <mutex>
#include <utility>
#include <vector>

#include "core/task_set.hpp"
#include "exec/threads/driver.hpp"

namespace boardbench::exec {

/// A stretch of one worker's time.
struct TimeSlice {
  std::uint64_t first_task = 0;
  std::uint64_t tasks = 0;
  int rank = 0;
  int worker = 0;
  double start_s = 0;
  double end_s = 0;
};

/// Finished tasks, as bits in pages. The ranges of threads that draw from one queue interleave, so
/// a batch may hold thousands. Its own thread turns them into a few pages, which are quick to add.
class TaskPages {
 public:
  TaskPages() = default;
  explicit TaskPages(const Ranges& ranges);

  /// Pages that become full move to `whole`. Throws std::logic_error if a task is there twice.
  void add(const TaskPages& other, TaskSet& whole);
  /// Puts the tasks of the pages that are not full into the set.
  void copy_into(TaskSet& set) const;

 private:
  static constexpr std::uint64_t page_size = 1024;
  using Page = std::bitset<page_size>;

  std::map<std::uint64_t, Page> pages_;  // By first task.
  Ranges full_;                          // Only until it is added to others.
};

/// The sink of a timed run: it adds up batches from any thread, in bounded memory.
class Accumulator {
 public:
  static constexpr std::size_t max_slices = 4096;

  explicit Accumulator(PartialSum earlier = {})
      : sum_(std::move(earlier)), tasks_done_(sum_.done.size()) {}

  /// The batch's times count from `offset_s` after the start of the run.
  void add(const Batch& batch, double offset_s = 0);

  [[nodiscard]] PartialSum sum() const;
  [[nodiscard]] std::uint64_t tasks_done() const;
  [[nodiscard]] int threads_used() const;
  [[nodiscard]] Load load() const;
  /// By rank, worker and time: `max_slices` at most, or one a worker if that is more.
  [[nodiscard]] std::vector<TimeSlice> timeline() const;

 private:
  struct Lane {
    std::vector<TimeSlice> slices;
    std::uint64_t batches = 0;
    double busy_s = 0;
  };

  void join_neighbours();

  mutable std::mutex mutex_;
  PartialSum sum_;  // Without the tasks in `pages_`.
  TaskPages pages_;
  std::uint64_t tasks_done_;
  std::map<std::pair<int, int>, Lane> lanes_;  // By rank and worker.
  double longest_s_ = 0;
  std::size_t slices_ = 0;
  std::uint64_t batches_per_slice_ = 1;
};

}  // namespace boardbench::exec
