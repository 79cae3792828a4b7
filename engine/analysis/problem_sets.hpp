// Scores each variant over a whole set of problems, as solver competitions do.
#pragma once

#include <vector>

#include "analysis/agreement.hpp"
#include "analysis/comparison.hpp"

namespace boardbench::analysis {

/// The variants that ran one set with the same ranks and threads, on one platform. All are scored
/// on the same problems: those that each of them has run, and whose answer is not disputed.
struct ScoredSet {
  std::vector<Entrant> entrants;
  Words disputed;  ///< The problems that are left out.
};

/// Joins the entrants of single problems into entrants of whole sets.
std::vector<ScoredSet> score_sets(const std::vector<Entrant>& entrants, const Disputes& disputes);

/// The problems on which a run of the entrant failed.
Words crashes_of(const Entrant& entrant);

}  // namespace boardbench::analysis
