// A run is one timed execution of a job in one setting.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/setting.hpp"
#include "core/tasks.hpp"

namespace boardbench {

/// From the best to the worst. `partial` is a finished shard, `unsolved` a program that gave up,
/// and `failed` one that crashed.
enum class Status { ok, partial, unsolved, timeout, failed, wrong };
inline constexpr std::array<std::string_view, 6> status_names{"ok",      "partial", "unsolved",
                                                              "timeout", "failed",  "wrong"};

/// Only a `measured` time enters a statistic.
enum class Timing { measured, resumed, merged, suspended };
inline constexpr std::array<std::string_view, 4> timing_names{"measured", "resumed", "merged",
                                                              "suspended"};

constexpr std::string_view name_of(Status status) { return status_names[static_cast<int>(status)]; }
constexpr std::string_view name_of(Timing timing) { return timing_names[static_cast<int>(timing)]; }

/// The times of some neighbouring tasks, less any waiting for a core.
struct Stretch {
  double total_s = 0;
  double longest_s = 0;
};

/// Where the workers' time went, in a run of tasks that was measured in one piece.
struct Load {
  double busy_s = 0;     ///< In tasks, summed over the workers.
  double busiest_s = 0;  ///< The most of any one worker.
  double longest_s = 0;  ///< The longest task.
  double serial_s = 0;   ///< Splitting the job, while the workers wait.
  /// On one worker: the task list in a few equal stretches, which are the same in every run.
  std::vector<Stretch> stretches{};
};

/// How long a run's workers could have run, but had their cores taken.
struct Waiting {
  /// Summed over the workers. With an error it is an estimate, and may be a little below 0.
  double seconds = 0;
  double error_s = 0;  ///< The standard error, where the kernel's counters are coarse.

  Waiting operator+(Waiting other) const {
    return {seconds + other.seconds, std::hypot(error_s, other.error_s)};
  }
  /// The seconds, or 0 if they cannot be told from the error.
  [[nodiscard]] double certain_s() const { return seconds > 2 * error_s ? seconds : 0; }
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
  std::optional<Waiting> waiting;   ///< Nothing if the system hides it.
  std::optional<double> startup_s;  ///< Of programs whose start is off the clock.
  /// Takes the place of `wall_s` in statistics: a time that the program itself printed, or the time
  /// limit that ended the run.
  std::optional<double> stated_s;
  std::string answer;  ///< The value that was picked out of a program's output.
  Row detail;          ///< Cells of its row that a tally cannot give, from a job that times itself.
  Row results;         ///< Numbers that such a job read, under names that the user chose.
  Witnesses witnesses;  ///< Tasks that a resumed sweep repeats, if a user's program ran them.

  [[nodiscard]] double time_s() const { return stated_s.value_or(wall_s); }
  /// The time of which the waiting is a part: that in tasks or, where tasks cannot be seen, all of
  /// the workers' time.
  [[nodiscard]] double working_s() const {
    return load.busy_s > 0 ? load.busy_s : wall_s * setting.workers();
  }
  [[nodiscard]] bool is_complete() const { return status <= Status::partial; }
  [[nodiscard]] bool is_sample() const {
    return status == Status::ok && timing == Timing::measured;
  }
};

}  // namespace boardbench
