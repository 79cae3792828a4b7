// `--repeat auto`: rounds are added until every interval is narrow enough, or the budget is spent.
#pragma once

#include <optional>
#include <string>

#include "run/sweep.hpp"
#include "store/summary.hpp"

namespace boardbench::run {

/// Called as each round ends. It tells the store if that was the last.
void decide_on_more_rounds(const Sweep& sweep, int round);

/// Whether every interval of the series that repeat automatically is within their precision.
bool is_precise(const store::Summary& summary);

/// Where and why the rounds stopped, in a sentence, if they have.
std::optional<std::string> explain_last_round(const store::Summary& summary,
                                              const store::History& history);

}  // namespace boardbench::run
