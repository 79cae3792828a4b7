#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "plan/plan.hpp"

namespace boardbench::run {

/// The devices that a sweep has opened, for each job.
class Devices {
 public:
  /// Opens the series' device at the first call. Null for the CPU.
  const Device* of(const plan::Series& series);

 private:
  std::map<std::pair<const Job*, std::string>, std::unique_ptr<Device>> opened_;
};

/// The shard's tasks of the job, for the device or, if that is null, for the CPU.
std::unique_ptr<TaskList> tasks_of(const Job& job, const Device* device, Shard shard);

}  // namespace boardbench::run
