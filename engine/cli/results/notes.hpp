#pragma once

#include "cli/listing.hpp"
#include "core/option.hpp"
#include "store/findings/ranking.hpp"

namespace boardbench::cli {

/// The sentences below the tables.
Words notes_on(const store::Summary& summary, const store::History& history,
               const std::vector<store::Ranking>& rankings, Format format);

}  // namespace boardbench::cli
