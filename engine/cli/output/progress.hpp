// Shows how far a sweep has come: as a bar on a terminal, and as occasional lines in a log.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "run/forecast.hpp"

namespace boardbench::cli {

/// Shows on stderr how far a sweep has come: a bar on a terminal, and otherwise plain lines.
class Progress final : public run::Observer {
 public:
  Progress(const plan::Plan& plan, bool quiet);
  ~Progress() override { end(); }

  /// Takes the bar off the screen.
  void end();
  /// Where the sweep's results are being recorded.
  [[nodiscard]] const std::optional<std::filesystem::path>& folder() const { return folder_; }

  void recording_in(const std::filesystem::path& folder) override { folder_ = folder; }
  void starting(const plan::History& history, const std::vector<std::size_t>& runs) override;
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
  std::optional<run::Forecast> forecast_;
  std::optional<std::filesystem::path> folder_;
  bool has_bar_;
  SteadyClock::duration line_interval_;
  SteadyClock::time_point due_;
};

}  // namespace boardbench::cli
