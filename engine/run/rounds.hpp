// `--repeat auto`: rounds are added until every interval is narrow enough, or a limit is reached.
#pragma once

#include <optional>
#include <string>

#include "run/sweep.hpp"
#include "store/findings/summary.hpp"

namespace boardbench::run {

/// Called as each round ends. It tells the store if that was the last.
void decide_on_more_rounds(const Sweep& sweep, int round);

struct Ending {
  std::string limit;  ///< As the manifest has it: precision, budget, rounds or no_time.
  std::string sentence;
  std::string remedy{};  ///< Empty if there is nothing to mend.
};

/// Why the rounds stop after this one, if they do.
std::optional<Ending> find_ending(const store::Summary& summary, int round);

/// Whether each of the row's times follows the last so closely that its interval is too narrow.
bool drifts(const store::SummaryRow& row);

}  // namespace boardbench::run
