// The advice on restarts for each random search of a sweep, in words and as rows of cutoffs.csv.
// A search's attempts are the restarts that its job noted, or the seeds of a user's program.
#pragma once

#include <string>
#include <vector>

#include "analysis/run_times.hpp"
#include "analysis/summary.hpp"

namespace boardbench::analysis {

struct SearchAdvice {
  const SummaryRow* row = nullptr;  ///< The search's first.
  std::string unit;                 ///< Of its costs: `steps`, `nodes` or `seconds`.
  Advice advice;
  std::string options{};  ///< Those that put the cutoff into effect, if the engine has any.
};

/// For each job whose whole sample of restarts is in the history, and then for each setting of a
/// program that ran under ten seeds or more.
std::vector<SearchAdvice> advise_searches(const Summary& summary, const plan::History& history);

/// Empty if no cutoff helps and every attempt succeeded.
std::string sentence_of(const SearchAdvice& search);

const Table& cutoffs_table();
Row cutoffs_row(const SearchAdvice& search);

}  // namespace boardbench::analysis
