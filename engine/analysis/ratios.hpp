// Ratios between two things that were measured in pairs.
#pragma once

#include <optional>
#include <span>

#include "analysis/statistics.hpp"

namespace boardbench::analysis {

/// No ratio gets an interval from fewer pairs.
inline constexpr int fewest_pairs = 6;

/// The median of the ratios within rounds, in which the machine's drift cancels. Nothing if the two
/// share no round.
std::optional<Estimate> paired_ratio(const Rounds& numerator, const Rounds& denominator,
                                     double tail = fixed_tail);

/// What one try at a random search spent, and what that bought.
struct Effort {
  double seconds = 0;
  double successes = 0;

  Effort operator+(const Effort& other) const {
    return {seconds + other.seconds, successes + other.successes};
  }
  Effort operator-(const Effort& other) const {
    return {seconds - other.seconds, successes - other.successes};
  }
  [[nodiscard]] double cost() const { return seconds / successes; }
};

/// The ratio of two expected times for each success: all the time, over all the successes. The two
/// lists pair up. Nothing if either has no success.
std::optional<Estimate> ratio_of_costs(std::span<const Effort> numerator,
                                       std::span<const Effort> denominator,
                                       double tail = fixed_tail);

}  // namespace boardbench::analysis
