#pragma once

#include <optional>
#include <vector>

#include "run/sweep.hpp"

namespace boardbench::run {

struct TimeLeft {
  double seconds = 0;
  bool at_least = false;  ///< Nothing is known about some of the runs.
};

/// The time that a sweep's runs will still take. Each is expected to take as long as the last one
/// of its series did.
class Forecast {
 public:
  Forecast(const plan::Plan& plan, const store::History& history,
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
