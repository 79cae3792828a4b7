#include "run/devices.hpp"

namespace boardbench::run {

const Device* Devices::of(const plan::Series& series) {
  if (series.setting.on_cpu()) return nullptr;
  std::unique_ptr<Device>& device = opened_[{series.job, series.setting.device}];
  if (!device) device = series.job->parts.open_device(series.setting.device);
  return device.get();
}

std::unique_ptr<TaskList> tasks_of(const Job& job, const Device* device, Shard shard) {
  return select(device != nullptr ? device->split() : job.as_tasks()->split(), shard);
}

}  // namespace boardbench::run
