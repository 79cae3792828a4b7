#pragma once

#include <cmath>
#include <numbers>

#include "core/random.hpp"

namespace boardbench::testing {

inline double uniform(Random& random) {
  return (static_cast<double>(random.next() >> 11) + 0.5) * 0x1p-53;
}

/// By Box and Muller's method, which gives the same numbers with every standard library.
inline double normal(Random& random) {
  const double radius = std::sqrt(-2 * std::log(uniform(random)));
  return radius * std::cos(2 * std::numbers::pi * uniform(random));
}

}  // namespace boardbench::testing
