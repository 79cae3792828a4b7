// How two series are compared: over rounds, seeds or problems, by the ratio of their times.
#pragma once

#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/summary.hpp"

namespace boardbench::analysis {

/// How a variant did on a whole set of problems.
struct Score {
  int problems = 0;
  int solved = 0;                  ///< Those in which at least half of its runs succeeded.
  double penalty_s = 0;            ///< What a run without a success counts as.
  std::optional<double> par2_s{};  ///< The mean penalised time. It needs a time limit.
};

/// What is ranked: a series with its copies under other seeds, the first seed's first. In the
/// ranking of a set, it has those of every problem, and a score.
struct Entrant {
  std::vector<const SummaryRow*> rows;
  std::optional<Score> score{};

  [[nodiscard]] const SummaryRow& first() const { return *rows.front(); }
  [[nodiscard]] const Job& job() const { return first().job(); }
  [[nodiscard]] std::size_t seeds() const;
  /// Among several seeds or problems, a timeout adds its time without a success. That would be
  /// unfair to a run of many tries, which may have had successes by then.
  [[nodiscard]] bool bears_timeouts() const { return score || (seeds() > 1 && job().tries == 1); }
  /// A row with a timeout that the entrant does not bear, or null.
  [[nodiscard]] const SummaryRow* timed_out_row() const;
  /// For messages.
  [[nodiscard]] std::string description() const;
  /// The doubts of all its rows, each once.
  [[nodiscard]] Words doubts() const;
};

/// One for each series and its seeds, in the plan's order.
std::vector<Entrant> entrants_of(const Summary& summary);

/// What is repeated, and so what an interval speaks for.
enum class Replicates {
  rounds,    ///< Another round of the same work.
  seeds,     ///< Another seed, with the instances that it draws.
  problems,  ///< Another problem of the set.
};

/// Rounds replay the same searches. They serve if both run the same ones, or neither is random.
Replicates replicates_between(const Entrant& above, const Entrant& below);

/// A search starts its programs off the clock, and the time that this takes is recorded apart.
enum class Startup { left_out, counted };

/// The ratio of the times for each success or, over problems, the geometric mean of the ratios of
/// the penalised times. Nothing unless both have a time and a success, and share a replicate.
std::optional<Estimate> ratio_of(const Entrant& above, const Entrant& below, Replicates replicates,
                                 double tail, Startup startup = Startup::left_out);

/// The ratio over rounds, as the summary gives it. Random times have no interval there.
std::optional<Estimate> ratio_within_seed(const SummaryRow& above, const SummaryRow& below);

/// The typical time for each success, or nothing if it has no time or no success.
std::optional<double> cost_of(const Entrant& entrant);

/// What the runs on one problem of a set add up to.
struct ProblemTotal {
  double penalised_s = 0;
  int runs = 0;
  int successes = 0;

  [[nodiscard]] double mean_s() const { return penalised_s / runs; }
};

/// By problem, for an entrant that has a score.
std::map<std::string_view, ProblemTotal> problem_totals(const Entrant& entrant,
                                                        Startup startup = Startup::left_out);

}  // namespace boardbench::analysis
