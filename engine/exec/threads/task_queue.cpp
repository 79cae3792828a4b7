#include "exec/threads/task_queue.hpp"

#include <algorithm>

namespace boardbench::exec {

TaskQueue::TaskQueue(const Ranges& ranges) {
  push(ranges);
  close();
}

void TaskQueue::push(const Ranges& ranges) {
  const std::scoped_lock lock(mutex_);
  for (const Range range : ranges) {
    if (range.size() > 0) ranges_.push_back(range);
    size_ += range.size();
  }
  changed_.notify_all();
}

void TaskQueue::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

std::optional<Range> TaskQueue::take(std::uint64_t most, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  if (!await_tasks(lock, stop)) return std::nullopt;
  return pop(most);
}

Ranges TaskQueue::take_many(std::uint64_t most, const std::stop_token& stop) {
  std::unique_lock lock(mutex_);
  Ranges taken;
  if (!await_tasks(lock, stop)) return taken;
  while (most > 0 && size_ > 0) most -= taken.emplace_back(pop(most)).size();
  return taken;
}

bool TaskQueue::await_tasks(std::unique_lock<std::mutex>& lock, const std::stop_token& stop) {
  changed_.wait(lock, stop, [&] { return closed_ || size_ > 0; });
  return size_ > 0 && !stop.stop_requested();
}

Range TaskQueue::pop(std::uint64_t most) {
  Range& front = ranges_.front();
  const Range taken{front.begin, front.begin + std::min(most, front.size())};
  front.begin = taken.end;
  size_ -= taken.size();
  if (front.size() == 0) ranges_.pop_front();
  return taken;
}

std::uint64_t TaskQueue::size() const {
  const std::scoped_lock lock(mutex_);
  return size_;
}

}  // namespace boardbench::exec
