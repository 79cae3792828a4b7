// A run is one timed execution of a job in one setting.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/setting.hpp"
#include "core/tasks.hpp"

namespace boardbench {

/// From the best to the worst. `partial` is a finished shard, and `failed` a program that crashed.
enum class Status { ok, partial, timeout, failed, wrong };
inline constexpr std::array<std::string_view, 5> status_names{"ok", "partial", "timeout", "failed",
                                                              "wrong"};

/// Only a `measured` time enters a statistic.
enum class Timing { measured, resumed, merged, suspended };
inline constexpr std::array<std::string_view, 4> timing_names{"measured", "resumed", "merged",
                                                              "suspended"};

constexpr std::string_view name_of(Status status) { return status_names[static_cast<int>(status)]; }
constexpr std::string_view name_of(Timing timing) { return timing_names[static_cast<int>(timing)]; }

/// Where the workers' time went, in a run of tasks that was measured in one piece.
struct Load {
  double busy_s = 0;     ///< In tasks, summed over the workers.
  double busiest_s = 0;  ///< The most of any one worker.
  double longest_s = 0;  ///< The longest task.
  double serial_s = 0;   ///< Splitting the job, while the workers wait.
};

/// All that is kept of a run that has ended.
struct RunRecord {
  Setting setting;   ///< As it ran, with the device's own name.
  int platform = 1;  ///< The build and processor, as numbered in the manifest.
  int revision = 0;
  int threads_used = 0;
  Status status = Status::ok;
  Timing timing = Timing::measured;
  std::uint64_t tasks = 0;
  std::uint64_t tasks_done = 0;
  double wall_s = 0;
  double cpu_s = 0;
  Tally tally;
  Load load;
  Row detail;   ///< Cells of its row that a tally cannot give, from a job that times itself.
  Row results;  ///< Numbers that such a job read, under names that the user chose.

  [[nodiscard]] bool is_complete() const { return status <= Status::partial; }
  [[nodiscard]] bool is_sample() const {
    return status == Status::ok && timing == Timing::measured;
  }
};

}  // namespace boardbench
