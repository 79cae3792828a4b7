#pragma once

#include "analysis/conclusions.hpp"
#include "cli/output/listing.hpp"
#include "core/option.hpp"

namespace boardbench::cli {

/// The sentences below the tables.
Words notes_on(const analysis::Conclusions& conclusions, Format format);

}  // namespace boardbench::cli
