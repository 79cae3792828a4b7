#include "core/task_set.hpp"

#include <iterator>
#include <stdexcept>

namespace boardbench {

void TaskSet::insert(Range range) {
  if (range.size() == 0) return;
  const auto none = end_by_begin_.end();
  const auto after = end_by_begin_.lower_bound(range.begin);
  const auto before = after == end_by_begin_.begin() ? none : std::prev(after);
  if ((after != none && after->first < range.end) ||
      (before != none && before->second > range.begin)) {
    throw std::logic_error("a task finished twice");
  }
  size_ += range.size();
  if (after != none && after->first == range.end) {
    range.end = after->second;
    end_by_begin_.erase(after);
  }
  if (before != none && before->second == range.begin) {
    before->second = range.end;
  } else {
    end_by_begin_.emplace(range.begin, range.end);
  }
}

std::vector<Range> TaskSet::ranges() const {
  std::vector<Range> all;
  all.reserve(end_by_begin_.size());
  for (const auto& [begin, end] : end_by_begin_) all.push_back({begin, end});
  return all;
}

std::vector<Range> TaskSet::missing(std::uint64_t count) const {
  std::vector<Range> gaps;
  std::uint64_t next = 0;
  for (const auto& [begin, end] : end_by_begin_) {
    if (begin > next) gaps.push_back({next, begin});
    next = end;
  }
  if (next < count) gaps.push_back({next, count});
  return gaps;
}

}  // namespace boardbench
