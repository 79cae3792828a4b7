// The columns and rows of the tables that hold conclusions, such as summary.csv and ranking.csv.
#pragma once

#include <vector>

#include "analysis/ranking.hpp"

namespace boardbench::analysis {

const Table& summary_table();
const Table& ranking_table();

Row summary_row(const SummaryRow& row);
Row ranking_row(const Ranking& ranking, const Standing& standing);

/// An estimate in the column of that name, with its interval in NAME_low and NAME_high.
Row estimate_cells(const std::string& name, const std::optional<Estimate>& estimate);

}  // namespace boardbench::analysis
