// The sentences that the terminal prints below its tables: advice, diagnoses and caveats.
#pragma once

#include "analysis/conclusions.hpp"
#include "cli/output/listing.hpp"
#include "core/option.hpp"

namespace boardbench::cli {

Words notes_on(const analysis::Conclusions& conclusions, Format format);

}  // namespace boardbench::cli
