#include "exec/opencl/launcher.hpp"

#include <algorithm>
#include <vector>

#include "exec/opencl/devices.hpp"

namespace boardbench::exec::opencl {
namespace {

constexpr std::uint64_t wide_launch_items = 1 << 17;

/// A processor seldom has more than a few of its lanes at work.
std::uint64_t instructions_per_launch(const DeviceInfo& device) {
  return lanes(device) << (device.kind == DeviceInfo::Kind::cpu ? 21 : 24);
}

}  // namespace

Launcher::Launcher(Queue& queue, const DeviceInfo& device)
    : queue_(queue), instructions_per_launch_(instructions_per_launch(device)) {}

void Launcher::run(const Kernel& kernel, Work work, std::initializer_list<Argument> arguments) {
  std::vector<Argument> all(2, std::uint64_t{0});
  all.insert(all.end(), arguments);
  if (warms_up_) {
    queue_.launch(kernel.name, wide_launch_items / kernel.group_size, kernel.group_size, all);
  }

  const std::uint64_t groups = (work.items + kernel.group_size - 1) / kernel.group_size;
  const std::uint64_t launches = work.instructions / instructions_per_launch_ + 1;
  const std::uint64_t step = (groups + launches - 1) / launches;
  all[1] = work.items;
  for (std::uint64_t first = 0; first < groups; first += step) {
    all[0] = first * kernel.group_size;
    queue_.launch(kernel.name, std::min(step, groups - first), kernel.group_size, all);
  }
}

}  // namespace boardbench::exec::opencl
