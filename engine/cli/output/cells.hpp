// The cells of one printed row, which stands for a series or for all the seeds of a setting.
#pragma once

#include <string>
#include <vector>

#include "analysis/comparison.hpp"
#include "analysis/summary.hpp"
#include "core/row.hpp"
#include "plan/history.hpp"

namespace boardbench::cli {

/// Labels and named results get a prefix, since they may share a name with one of our columns.
std::string label_column(const std::string& name);
std::string result_column(const std::string& name);

/// Why the entrant's times may mislead, and why runs are missing from the statistics.
std::string note_on(const analysis::Entrant& entrant);

/// The median of each result that has a name of the user's. It is exact if the runs agree.
Row named_results(const analysis::SummaryRow& row);

/// The summary's cells, the answer and the job's parameters.
Row cells_for_programs(const analysis::SummaryRow& row);

/// The same cells without those that go without saying, and with the label and the named results.
Row cells_for_people(const analysis::SummaryRow& row, const plan::History& history);

/// One row for the rows of several seeds. It has the median of each figure, and only those other
/// cells in which they all agree.
Row pooled(const std::vector<Row>& seeds);

}  // namespace boardbench::cli
