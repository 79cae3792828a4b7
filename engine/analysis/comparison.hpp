// The one comparison: the ratio of two series' times for each success.
#pragma once

#include <optional>
#include <vector>

#include "analysis/summary.hpp"

namespace boardbench::analysis {

/// A series with its copies under other seeds, the first seed's first.
struct Entrant {
  std::vector<const SummaryRow*> rows;

  [[nodiscard]] const SummaryRow& first() const { return *rows.front(); }
  [[nodiscard]] const Job& job() const { return first().job(); }
};

/// In the plan's order.
std::vector<Entrant> entrants_of(const Summary& summary);

/// What is paired, and so what an interval speaks for.
enum class Replicates {
  rounds,  ///< Another round of the same work.
  seeds,   ///< Another seed, with the instances that it draws.
};

/// Rounds replay the same searches. They serve if both run the same ones, or neither is random.
Replicates replicates_between(const Entrant& above, const Entrant& below);

/// Nothing unless both have a time and a success, and share a replicate.
std::optional<Estimate> ratio_of(const Entrant& above, const Entrant& below, Replicates replicates,
                                 double tail);

/// The ratio over rounds, as the summary gives it. Random times have no interval there.
std::optional<Estimate> ratio_within_seed(const SummaryRow& above, const SummaryRow& below);

/// The typical time for each success, or nothing if it has no time or no success.
std::optional<double> cost_of(const Entrant& entrant);

}  // namespace boardbench::analysis
