// What a plan would cost, from a few seconds of its own tasks.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/statistics.hpp"
#include "run/sweep.hpp"

namespace boardbench::run {

/// Of one run of a series, with the untimed work that must go with it.
struct Cost {
  const plan::Series* series = nullptr;
  std::uint64_t tasks = 0;
  std::uint64_t sampled = 0;
  std::optional<analysis::Estimate> cpu_s{};
  double preparation_s = 0;  ///< A part of `cpu_s`, like the next.
  double audit_s = 0;
  std::optional<double> wall_s{};  ///< If every thread has a core.
  std::uint64_t memory_bytes = 0;
  std::optional<std::uint64_t> shards{};  ///< For the series' time limit, at the interval's top.
  std::string note{};                     ///< What was extrapolated, or why nothing is known.
};

/// A cost for each series, or fewer after a stop.
std::vector<Cost> estimate(const plan::Plan& plan, const exec::Cluster& cluster, Devices& devices,
                           const std::stop_token& stop, Observer& observer);

}  // namespace boardbench::run
