#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <stop_token>
#include <vector>

#include "exec/threads/task_order.hpp"

namespace boardbench::exec {

/// The source from which threads draw task numbers. A whole run, or what a resumed one lacks, is
/// queued at once; a rank of a cluster feeds its queue as the leader grants it tasks.
class TaskQueue {
 public:
  /// An open queue: `take` waits while it is empty.
  TaskQueue() = default;
  /// A closed queue that holds these tasks.
  explicit TaskQueue(const Ranges& ranges);

  void push(const Ranges& ranges);
  void close();

  /// Up to `most` consecutive tasks. Nothing means that no more will come, or a stop.
  std::optional<Range> take(std::uint64_t most, const std::stop_token& stop = {});
  /// The same for tasks that need not be consecutive.
  Ranges take_many(std::uint64_t most, const std::stop_token& stop = {});

  [[nodiscard]] std::uint64_t size() const;

 private:
  bool await_tasks(std::unique_lock<std::mutex>& lock, const std::stop_token& stop);
  Range pop(std::uint64_t most);

  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Range> ranges_;
  std::uint64_t size_ = 0;
  bool closed_ = false;
};

}  // namespace boardbench::exec
