#include "workloads/queens/opencl/forecast.hpp"

#include <array>
#include <bit>
#include <cmath>

namespace boardbench::queens::opencl {
namespace {

/// The ways to put `left` and `right` queens on given lines of a half with this many rows, as if
/// each pair of them met on a diagonal by independent chance.
double placements(int rows, int left, int right) {
  constexpr double clash_within = 1.5;  // Over the rows: the chance for two in one quadrant.
  constexpr double clash_across = 0.38;
  const int pairs_within = (left * (left - 1) + right * (right - 1)) / 2;
  const double clashes = (clash_within * pairs_within + clash_across * left * right) / rows;
  return std::tgamma(left + 1) * std::tgamma(right + 1) * std::exp(-clashes);
}

std::uint64_t placements(const join::HalfLayout& layout, int left, int right) {
  constexpr int side = join::max_quadrant_size + 1;
  static const auto table = [] {
    std::array<std::array<std::array<std::uint64_t, side>, side>, side> all{};
    for (int rows = 1; rows < side; ++rows) {
      for (int one = 0; one <= rows; ++one) {
        for (int other = 0; one + other <= rows; ++other) {
          all[rows][one][other] = std::llround(placements(rows, one, other));
        }
      }
    }
    return all;
  }();
  return table[std::popcount(layout.rows)][left][right];
}

std::uint64_t forecast_side(const join::HalfChoice& side) {
  return (side.lesser_rows.size() + side.tied_rows.size()) *
         placements(*side.layout, std::popcount(side.left_columns),
                    std::popcount(side.right_columns));
}

}  // namespace

std::uint64_t forecast_quarters(const join::HalfLayout& layout, int queens) {
  return placements(layout, queens, 0);
}

std::uint64_t forecast_halves(const join::Pairing& pairing) {
  constexpr std::uint64_t least = 256;
  return least + forecast_side(pairing.top) + forecast_side(pairing.bottom);
}

}  // namespace boardbench::queens::opencl
