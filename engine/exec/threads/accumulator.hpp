#pragma once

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

/// The sink of a timed run: it adds up batches from any thread, in bounded memory.
class Accumulator {
 public:
  static constexpr std::size_t max_slices = 4096;

  explicit Accumulator(PartialSum earlier = {}) : sum_(std::move(earlier)) {}

  void add(const Batch& batch);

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
  PartialSum sum_;
  std::map<std::pair<int, int>, Lane> lanes_;  // By rank and worker.
  double longest_s_ = 0;
  std::size_t slices_ = 0;
  std::uint64_t batches_per_slice_ = 1;
};

}  // namespace boardbench::exec
