#include "exec/opencl/launcher.hpp"

#include <algorithm>
#include <vector>

namespace boardbench::exec::opencl {
namespace {

constexpr std::uint64_t least_groups_per_compute_unit = 4;
constexpr std::uint64_t wide_launch_items = 1 << 17;

}  // namespace

void Pace::record(std::uint64_t launched, Seconds taken) {
  if (taken > target) {
    const double fitting = static_cast<double>(launched) * (target / taken);
    groups_ = std::max(static_cast<std::uint64_t>(fitting), least_);
  } else if (taken < target / 2) {
    groups_ = std::clamp(2 * launched, groups_, most_);
  }
}

void Launcher::run(const Kernel& kernel, std::uint64_t items,
                   std::initializer_list<Argument> arguments, const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  std::vector<Argument> all(2, std::uint64_t{0});
  all.insert(all.end(), arguments);
  const auto [entry, is_new] =
      paces_.try_emplace(kernel.name, least_groups_per_compute_unit * device_.compute_units,
                         kernel.most_groups_per_compute_unit * device_.compute_units);
  if (is_new && warms_up_) {
    queue_.launch(kernel.name, wide_launch_items / kernel.group_size, kernel.group_size, all);
  }

  Pace& pace = entry->second;
  all[1] = items;
  for (std::uint64_t first = 0; first < items && !stop.stop_requested();) {
    const std::uint64_t groups =
        std::min(pace.groups(), (items - first - 1) / kernel.group_size + 1);
    all[0] = first;
    const Clock::time_point start = Clock::now();
    queue_.launch(kernel.name, groups, kernel.group_size, all);
    pace.record(groups, Clock::now() - start);
    first += groups * kernel.group_size;
  }
}

}  // namespace boardbench::exec::opencl
