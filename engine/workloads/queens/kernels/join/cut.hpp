// Two masks that both have some bit cannot fit. So one list is parted by a bit that is busy in
// both, and a quarter or so of all pairs goes unseen:
//
//                       other list
//                    lacks it   has it
//   parted  has it  |  count  |  skip   |
//   list   lacks it |       count       |
//
// The bit says nothing more in either part. Every stage that cuts weighs its choices here.
#pragma once

#include <array>
#include <cmath>

#include "workloads/queens/kernels/join/mask.hpp"

namespace boardbench::queens::join {

/// One for each of two lists.
using Patterns = std::array<Pattern, 2>;

/// The two counts that a cut leaves.
inline std::array<Patterns, 2> cut(const Patterns& patterns, int parted, Mask bit) {
  std::array parts{patterns, patterns};
  parts[0][parted].taken |= bit;
  parts[0][1 - parted].vacant |= bit;
  parts[1][parted].vacant |= bit;
  return parts;
}

/// A list's length, and how many of its masks have the bit of a cut.
struct Share {
  float all;
  float with;
};

/// What it costs to count the pairs of two long lists, in units of one query against 256 masks.
/// The form and the constants are fitted to timings.
inline float splitting_cost(float first, float second) {
  const float mean = std::sqrt(first * second);
  return 150 + 0.4F * (first + second) + 0.11F * mean * std::sqrt(mean);
}

/// The cost of the two counts that a cut leaves.
inline float cost_after_cut(Share parted, Share other, auto cost) {
  return cost(parted.with, other.all - other.with) + cost(parted.all - parted.with, other.all);
}

/// Which of two long lists is better parted: 0 or 1.
inline int cheaper_to_part(Share first, Share second) {
  return cost_after_cut(first, second, splitting_cost) <
                 cost_after_cut(second, first, splitting_cost)
             ? 0
             : 1;
}

}  // namespace boardbench::queens::join
