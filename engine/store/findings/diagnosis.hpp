// Where a series lost its efficiency, and the cure.
#pragma once

#include <optional>
#include <string>

#include "store/findings/summary.hpp"

namespace boardbench::store {

struct Diagnosis {
  std::string cause;  ///< One word, as summary.csv has it.
  double loss = 0;    ///< The share of the workers' time that it takes.
  std::string sentence;
};

/// The largest cause, or nothing if the loss is within the noise.
std::optional<Diagnosis> diagnose(const SummaryRow& row);

}  // namespace boardbench::store
