#include "core/audit.hpp"

#include <algorithm>

#include "core/random.hpp"

namespace boardbench {
namespace {

/// Below 100. One task draws 0, so that no sample is empty.
double lot_of(std::uint64_t seed, std::uint64_t task, std::uint64_t tasks) {
  if (task == mix(seed + golden_ratio) % tasks) return 0;
  return 100 * (static_cast<double>(mix(seed, task) >> 11) * 0x1p-53);
}

}  // namespace

bool Audit::samples(std::uint64_t task, std::uint64_t tasks) const {
  return lot_of(seed, task, tasks) < percent;
}

std::vector<std::uint64_t> Audit::sample(Shard shard, std::uint64_t tasks,
                                         double later_percent) const {
  std::vector<std::uint64_t> chosen;
  std::vector<std::pair<double, std::uint64_t>> later;
  for (std::uint64_t position = 0, end = shard.share_of(tasks); position < end; ++position) {
    const std::uint64_t task = shard.task(position);
    if (const double lot = lot_of(seed, task, tasks); lot < percent) {
      chosen.push_back(task);
    } else if (lot < later_percent) {
      later.emplace_back(lot, task);
    }
  }
  std::ranges::sort(later);
  for (const auto& [lot, task] : later) chosen.push_back(task);
  return chosen;
}

}  // namespace boardbench
