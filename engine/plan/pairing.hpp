// Finds the series that each series is compared with, for its relative time and for `--fail-above`.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "plan/plan.hpp"

namespace boardbench::plan {

/// No ratio gets an interval from fewer rounds, seeds or problems.
inline constexpr int fewest_replicates = 6;

/// A series, as it is planned or as it ran.
struct Candidate {
  const Series* series = nullptr;
  const Setting* setting = nullptr;
  int platform = 0;
  bool has_time = true;

  [[nodiscard]] const Job& job() const { return *series->job; }
};

/// For each candidate, the first that has a time and put the same question in the same setting and
/// with the same seed, as far as both follow those. It may be the candidate itself. Where several
/// programs answer the question, the params that both read must be equal too.
std::vector<std::optional<std::size_t>> find_first_methods(std::span<const Candidate> candidates);

/// The candidate that `--baseline` names: the first with that method, or else the first that has
/// each of its parts, such as "mine, depth 2, scheduler=static".
std::optional<std::size_t> find_baseline(std::string_view text,
                                         std::span<const Candidate> candidates);

/// For each candidate under `--fail-above`, the other one that it is held against, if there is one:
/// what `--baseline` names, at equal params if possible, or else the first method.
std::vector<std::optional<std::size_t>> find_gate_baselines(std::span<const Candidate> candidates);

/// Throws InputError for a `--baseline` that names nothing, and for a `--fail-above` that has no
/// times to compare, or too few.
void check_comparisons(const Plan& plan);

}  // namespace boardbench::plan
