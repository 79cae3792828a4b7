// Predicts the time that a sweep still needs, from the runs and tasks that have finished.
#pragma once

#include <optional>
#include <vector>

#include "run/sweep.hpp"

namespace boardbench::run {

/// Some of a run's tasks, and the time that they took.
struct Pace {
  std::uint64_t tasks = 0;
  double seconds = 0;
};

/// Of a run of `tasks`, from its earlier pieces and the present one. It has no time left until
/// enough tasks are done to stand for the rest.
RunProgress progress_of(Pace earlier, Pace present, std::uint64_t tasks, std::uint64_t under_way);

/// A run of more seconds than this is worth recording unasked.
inline constexpr double long_run_s = 600;
bool is_long(const RunProgress& progress);

struct TimeLeft {
  double seconds = 0;
  bool at_least = false;  ///< Nothing is known about some of the runs.
};

/// The time that a sweep's runs will still take. Each is expected to take as long as the last one
/// of its series did.
class Forecast {
 public:
  Forecast(const plan::Plan& plan, const plan::History& history,
           const std::vector<std::size_t>& runs_to_do);

  void learn(std::size_t run, double seconds);
  /// While `run`, the next of those to do, has come this far.
  [[nodiscard]] TimeLeft during(std::size_t run, const RunProgress& progress) const;

 private:
  struct Outlook {
    int runs_left = 0;
    std::optional<double> last_s;
  };

  void count(const Outlook& outlook, int sign);

  const plan::Plan& plan_;
  std::vector<Outlook> outlooks_;  // By series.
  double known_s_ = 0;             // For the runs whose series has been timed.
  std::int64_t unknown_runs_ = 0;
  bool is_open_ended_ = false;
};

}  // namespace boardbench::run
