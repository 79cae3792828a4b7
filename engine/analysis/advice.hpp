// The advice on restarts for each random search of a sweep, in words and as rows of cutoffs.csv.
#pragma once

#include <string>
#include <vector>

#include "analysis/run_times.hpp"
#include "analysis/summary.hpp"

namespace boardbench::analysis {

struct SearchAdvice {
  const SummaryRow* row = nullptr;  ///< The search's first.
  Advice advice;
  std::string options;  ///< Those that put the cutoff into effect, if there is one.
};

/// In the summary's order, for each job whose whole sample of attempts is in the history.
std::vector<SearchAdvice> advise_searches(const Summary& summary, const plan::History& history);

/// Empty if no cutoff helps and every attempt succeeded.
std::string sentence_of(const SearchAdvice& search);

const Table& cutoffs_table();
Row cutoffs_row(const SearchAdvice& search);

}  // namespace boardbench::analysis
