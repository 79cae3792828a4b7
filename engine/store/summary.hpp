#pragma once

#include <optional>
#include <string>
#include <vector>

#include "stats/statistics.hpp"
#include "store/history.hpp"

namespace boardbench::store {

/// The runs of one series. One that was resumed in another setting, or on another platform, has a
/// row for each: their times are never pooled.
struct SummaryRow {
  const plan::Series* series = nullptr;
  std::vector<const RunRecord*> runs;
  Status status = Status::ok;  ///< The worst.
  int timeouts = 0;
  stats::Rounds times;  ///< Of the runs that are `ok` and `measured`.

  std::optional<stats::Estimate> time;
  std::optional<double> mean_s;
  std::optional<stats::Estimate> speedup;
  std::optional<double> efficiency;
  std::optional<double> karp_flatt;
  const SummaryRow* baseline = nullptr;  ///< The first method at this size and setting.
  std::optional<stats::Estimate> relative;

  [[nodiscard]] const Job& job() const { return *series->job; }
  [[nodiscard]] const Setting& setting() const { return runs.front()->setting; }
  [[nodiscard]] int platform() const { return runs.front()->platform; }
  [[nodiscard]] int workers() const { return setting().ranks * setting().threads; }
  /// For messages: the job and its threads.
  [[nodiscard]] std::string description() const;
  /// The chance that its intervals allow for each end.
  [[nodiscard]] double tail() const;
  /// A run whose status is `ok`, or null.
  [[nodiscard]] const RunRecord* good_run() const;
  [[nodiscard]] std::vector<double> samples() const;
};

/// The rows point into each other, so they may be moved together but not copied.
using Summary = std::vector<SummaryRow>;

/// In the plan's order of series. The rows point into both arguments.
Summary summarise(const plan::Plan& plan, const History& history);

}  // namespace boardbench::store
