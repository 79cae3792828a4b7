// What is compared with what. Only answers to one question ever are.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "plan/plan.hpp"

namespace boardbench::plan {

/// Gives a question to each job that states none.
void settle_questions(const std::vector<std::unique_ptr<Job>>& jobs);

/// A series, as it is planned or as it ran.
struct Candidate {
  const Job* job = nullptr;
  const Setting* setting = nullptr;
  int platform = 0;
  bool has_time = true;
};

/// For each candidate, the first that has a time and put the same question in the same setting and
/// with the same seed, as far as both follow those. It may be the candidate itself.
std::vector<std::optional<std::size_t>> find_first_methods(std::span<const Candidate> candidates);

/// The candidate that `--baseline` names: the first with that method, or else the first that has
/// each of its parts, such as "METHOD, depth 2, scheduler=static".
std::optional<std::size_t> find_baseline(std::string_view text,
                                         std::span<const Candidate> candidates);

/// Throws InputError for a `--baseline` that names nothing, and warns of a `--fail-above` that has
/// nothing to compare.
void check_comparisons(Plan& plan);

}  // namespace boardbench::plan
