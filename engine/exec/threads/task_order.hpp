// Lists of task ranges: the order in which they are run, and their division into equal shares.
#pragma once

#include <cstdint>
#include <vector>

#include "core/tasks.hpp"

namespace boardbench::exec {

using Ranges = std::vector<Range>;

std::vector<std::uint64_t> numbers_in(Range range);

/// The same tasks, of the list, in an order that visits all parts of the list early. Costs
/// vary along a list, often a hundredfold, and only so does the share of tasks done tell the share
/// of time. Blocks of whole grains stay together, and a short list stays in order.
Ranges spread(const Ranges& ranges, const TaskList& tasks, std::uint64_t grain);

/// `shares` stretches of the ascending tasks, as nearly equal in number as whole grains allow.
std::vector<Ranges> split_equally(Ranges ranges, int shares, std::uint64_t grain);

/// Ranges laid end to end, so that their tasks have consecutive positions.
class TaskSequence {
 public:
  explicit TaskSequence(Ranges ranges);

  [[nodiscard]] std::uint64_t size() const { return starts_.back(); }
  /// The tasks at the first of these positions and after it, as far as they are consecutive.
  [[nodiscard]] Range front(Range positions) const;

 private:
  Ranges ranges_;
  std::vector<std::uint64_t> starts_{0};
};

}  // namespace boardbench::exec
