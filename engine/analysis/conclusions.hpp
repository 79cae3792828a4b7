// All that follows from a sweep's runs. The terminal and the results folder are both given this.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "analysis/advice.hpp"
#include "analysis/ranking.hpp"
#include "analysis/rounds.hpp"

namespace boardbench::analysis {

struct Conclusions {
  Summary summary;
  std::vector<Ranking> rankings;
  std::vector<SearchAdvice> advice;
  std::optional<Ending> ending;      ///< Why `--repeat auto` stopped.
  std::set<plan::Warning> warnings;  ///< Those of the history, and those that the times give.
  Words regressions;                 ///< One message for each series that breaks `--fail-above`.
};

/// The conclusions point into both arguments.
Conclusions conclude(const plan::Plan& plan, const plan::History& history);

/// The tables in which a results folder keeps its conclusions.
std::vector<const Table*> conclusion_tables();

/// The text of each of those, by file name. There is no cutoffs.csv without any advice.
std::map<std::string, std::string> csv_files(const Conclusions& conclusions);

std::vector<plan::Warning> warnings_about(const Summary& summary,
                                          const std::optional<Ending>& ending);

}  // namespace boardbench::analysis
