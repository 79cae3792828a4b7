#pragma once

#include <chrono>
#include <functional>
#include <string>
#include <vector>

#include "run/forecast.hpp"

namespace boardbench::cli {

/// Shows on stderr how far a sweep has come: a bar on a terminal, and otherwise plain lines.
class Progress final : public run::Observer {
 public:
  Progress(const plan::Plan& plan, const store::History& history,
           const std::vector<std::size_t>& runs_to_do, bool quiet);
  ~Progress() override;

  /// Called once for a run that turns out to need over ten minutes, as soon as that shows.
  std::function<void(const plan::Series&)> on_long_run = [](const plan::Series&) {};

  void warming_up(std::size_t run) override;
  void running(std::size_t run, const run::RunProgress& progress) override;
  void finished(std::size_t run, const RunRecord& record) override;
  void working(std::string_view activity, const Job& job, double share) override;

 private:
  using SteadyClock = std::chrono::steady_clock;

  [[nodiscard]] double share_of_sweep(std::size_t run, double share) const;
  [[nodiscard]] std::string label(std::size_t run) const;
  bool is_due();
  void show(double share, const std::string& text) const;

  const plan::Plan& plan_;
  run::Forecast forecast_;
  std::optional<std::size_t> last_long_run_;
  bool has_bar_;
  SteadyClock::duration line_interval_;
  SteadyClock::time_point due_;
};

}  // namespace boardbench::cli
