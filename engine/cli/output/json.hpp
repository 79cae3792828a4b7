// `--format json`: the results in Google Benchmark's layout, which other tools already read.
#pragma once

#include <string>

#include "analysis/summary.hpp"
#include "cli/output/listing.hpp"

namespace boardbench::cli {

/// An array with an object for each row.
std::string as_json(const Listing& listing);

/// One such object, on one line.
std::string as_json(const Columns& columns, const Row& row);

/// In Google Benchmark's layout: an entry for each measured run, and one for each setting's median
/// and mean. A setting that has no time is an entry with an error.
std::string as_benchmark_json(const analysis::Summary& summary);

}  // namespace boardbench::cli
