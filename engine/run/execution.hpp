// The timing of a job's tasks, on this process's threads and on any other ranks.
#pragma once

#include <functional>
#include <optional>

#include "exec/threads/accumulator.hpp"
#include "run/sweep.hpp"

namespace boardbench::run {

struct Elapsed {
  std::uint64_t tasks = 0;  ///< In the whole run.
  exec::Times times{};
  bool suspended = false;  ///< On another rank.
  double split_s = 0;
  std::uint64_t under_way = 0;  ///< How many tasks the workers may have begun and not finished.
  bool ran_outside = false;     ///< In other processes, whose processor time is the run's.
  std::optional<TaskFault> fault{};
  Witnesses witnesses{};  ///< Of all ranks.
};

/// Runs what `sum` lacks of the series' job, and calls `tick` every so often. After an interrupt it
/// does not wait for followers, which may be dead.
Elapsed execute(Sweep& sweep, std::size_t series, exec::Accumulator& sum,
                std::optional<double> time_limit, const std::function<void(const Elapsed&)>& tick);

}  // namespace boardbench::run
