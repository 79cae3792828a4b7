// `--repeat auto`: rounds are added until every interval is narrow enough, or a limit is reached.
#pragma once

#include <optional>
#include <string>

#include "analysis/summary.hpp"

namespace boardbench::analysis {

struct Ending {
  std::string limit;  ///< As the manifest has it: precision, budget, rounds or no_time.
  std::string sentence;
  std::string remedy{};  ///< Empty if there is nothing to mend.
};

/// Why the rounds stop after this one, if they do.
std::optional<Ending> find_ending(const Summary& summary, int round);

/// Whether each of the row's times follows the last so closely that its interval is too narrow.
bool drifts(const SummaryRow& row);

}  // namespace boardbench::analysis
