#pragma once

#include <vector>

#include "cli/listing.hpp"
#include "store/findings/ranking.hpp"

namespace boardbench::cli {

/// A table for each ranking that has something to tell.
std::vector<Listing> list_rankings(const std::vector<store::Ranking>& rankings);

}  // namespace boardbench::cli
