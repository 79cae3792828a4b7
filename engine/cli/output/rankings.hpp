// The rankings as people are shown them. ranking.csv has them all.
#pragma once

#include <vector>

#include "analysis/ranking.hpp"
#include "cli/output/listing.hpp"
#include "core/option.hpp"

namespace boardbench::cli {

/// A table for each set of problems and for the largest question.
std::vector<Listing> list_rankings(const std::vector<analysis::Ranking>& rankings);

/// Sentences to go below those tables: what they leave out, and how to read their ratios.
Words ranking_notes(const std::vector<analysis::Ranking>& rankings);

}  // namespace boardbench::cli
