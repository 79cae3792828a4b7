// Watches the calls that this process makes to OpenCL, so it measures any engine in the same way.
#pragma once

#include <functional>
#include <string>
#include <vector>

namespace boardbench::bench {

struct DeviceCommand {
  std::string name;    ///< A kernel's, or "transfers".
  double seconds = 0;  ///< By the device's own clock.
};

struct DeviceUse {
  std::vector<DeviceCommand> commands;
  int waits = 0;      ///< Calls that block, for whatever reason.
  double idle_s = 0;  ///< In which no command ran: before, between and after them.
};

/// The action must use one queue, from one thread at a time, and leave it with nothing to do.
DeviceUse watch_device(const std::function<void()>& action);

}  // namespace boardbench::bench
