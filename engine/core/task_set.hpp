#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "core/tasks.hpp"

namespace boardbench {

/// A set of task numbers, held as ranges. Tasks finish nearly in order, so it stays small.
class TaskSet {
 public:
  /// Throws std::logic_error if a task is in the set already: no task may be summed twice.
  void insert(Range range);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] std::vector<Range> ranges() const;
  /// The tasks below `count` that are not in the set.
  [[nodiscard]] std::vector<Range> missing(std::uint64_t count) const;

 private:
  std::map<std::uint64_t, std::uint64_t> end_by_begin_;
  std::uint64_t size_ = 0;
};

/// The finished tasks of a run, and the sum of their tallies.
struct PartialSum {
  TaskSet done;
  Tally tally;
};

}  // namespace boardbench
