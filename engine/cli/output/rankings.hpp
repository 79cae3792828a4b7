#pragma once

#include <vector>

#include "analysis/ranking.hpp"
#include "cli/output/listing.hpp"

namespace boardbench::cli {

/// A table for each ranking that has something to tell.
std::vector<Listing> list_rankings(const std::vector<analysis::Ranking>& rankings);

}  // namespace boardbench::cli
