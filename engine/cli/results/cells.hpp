// What can be printed about one series.
#pragma once

#include <string>

#include "store/findings/summary.hpp"

namespace boardbench::cli {

/// The median of each result that has a name of the user's. It is exact if the runs agree.
Row named_results(const store::SummaryRow& row);

/// The summary's cells, the answer and the job's parameters.
Row cells_for_programs(const store::SummaryRow& row);

/// Those, less what goes without saying, and with a note, the label and the named results.
Row cells_for_people(const store::SummaryRow& row, const store::History& history);

inline std::string label_column(const std::string& name) { return "label " + name; }
inline std::string result_column(const std::string& name) { return "result " + name; }

}  // namespace boardbench::cli
