// The summary has one row for each series: its median time, its scaling and its diagnosis.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/statistics.hpp"
#include "analysis/task_model.hpp"
#include "plan/history.hpp"

namespace boardbench::analysis {

/// A run whose time is `measured`.
struct Sample {
  const RunRecord* run = nullptr;
  std::uint64_t successes = 0;
};

/// How well a series uses its workers, against the same on one. The three factors multiply to the
/// efficiency in each round, as in the hierarchy of the POP centre of excellence.
struct Scaling {
  std::optional<Estimate> speedup;  ///< Under weak scaling, the scaled speed-up.
  std::optional<Estimate> load_balance;
  std::optional<Estimate> scheduling;
  std::optional<Estimate> work_scaling;
  /// Work scaling is the product of these two: what is left by waiting for a core, and the rest.
  std::optional<Estimate> core_share;
  std::optional<Estimate> cpu_scaling;
  /// The first two together, which is all that CPU time tells where tasks cannot be seen.
  std::optional<Estimate> utilisation;
};

/// Where a series lost its efficiency, and the cure.
struct Diagnosis {
  std::string cause;  ///< One word, as summary.csv has it.
  double loss = 0;    ///< The share of the workers' time that it takes.
  std::string sentence;
};

/// The runs of one series. One that was resumed in another setting, or on another platform, has a
/// row for each: their times are never pooled.
struct SummaryRow {
  const plan::Series* series = nullptr;
  std::size_t number = 0;  ///< Of the series, from 1.
  Setting setting;         ///< As it ran.
  int platform = 0;
  int cores = 1;                       ///< That its ranks could use, where the sweep began.
  std::vector<const RunRecord*> runs;  ///< None if `--drop-slow` dropped it untried.
  Status status = Status::ok;          ///< The worst.
  int timeouts = 0;
  std::map<int, Sample> samples;  ///< The `ok` runs, by round.
  std::map<int, Sample> misses;   ///< Likewise, those that were unsolved or timed out.

  std::optional<Estimate> time;
  std::optional<double> mean_s;
  std::optional<double> nodes;  ///< The median.

  const SummaryRow* serial = nullptr;  ///< The same on one worker.
  Scaling scaling;
  std::optional<TaskModel> model;  ///< Only on one worker.
  std::optional<double> waiting;   ///< The share of its time that a typical run waited for a core.
  /// Its runs, or those on one worker, typically waited for a core. Nothing if that is not known.
  std::optional<bool> disturbed;
  bool overcommitted = false;  ///< Its program, here or on one worker, used more CPUs than threads.
  std::optional<Diagnosis> diagnosis;
  const SummaryRow* first_method = nullptr;  ///< For this question in this setting.
  std::optional<Estimate> relative;

  [[nodiscard]] const Job& job() const { return *series->job; }
  [[nodiscard]] int workers() const { return setting.workers(); }
  [[nodiscard]] bool is_weak() const { return job().place.workers.has_value(); }
  /// The most that any number of workers can gain over one.
  [[nodiscard]] std::optional<double> ceiling() const;
  [[nodiscard]] bool is_oversubscribed() const { return workers() > cores; }
  /// Why its times may mislead, in a few words each. They are shown wherever its times are.
  [[nodiscard]] Words doubts() const;
  [[nodiscard]] bool has_success() const;
  /// For messages: the job and its threads.
  [[nodiscard]] std::string description() const;
  /// With the rest of its setting, as far as that does not go without saying.
  [[nodiscard]] std::string full_description() const;
  /// The chance that its intervals allow for each end.
  [[nodiscard]] double tail() const;
  /// A run whose status is `ok`, or null.
  [[nodiscard]] const RunRecord* good_run() const;
  [[nodiscard]] std::vector<double> times() const;
  [[nodiscard]] std::optional<Estimate> efficiency() const;

  /// A figure of each sample's run.
  [[nodiscard]] Rounds by_round(const auto& figure) const {
    Rounds figures;
    for (const auto& [round, sample] : samples) figures[round] = figure(*sample.run);
    return figures;
  }
};

/// The rows point at each other, so they can be moved together but not copied.
struct Summary : std::vector<SummaryRow> {
  Summary() = default;
  Summary(Summary&&) = default;
  Summary& operator=(Summary&&) = default;
};

/// In the plan's order of series. The rows point into both arguments.
Summary summarise(const plan::Plan& plan, const plan::History& history);

/// The largest cause of the row's lost efficiency, or nothing if the loss is within the noise.
std::optional<Diagnosis> diagnose(const SummaryRow& row);

/// Gives each row its speed-up, and the factors of its efficiency.
void add_scaling(Summary& rows);

}  // namespace boardbench::analysis
