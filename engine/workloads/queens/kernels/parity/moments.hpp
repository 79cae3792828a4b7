// A quick proof that some rows and columns cannot hold queens of one colour.
//
// The rows r and columns c of k queens fix var(r + c) + var(r - c), which is 2 (var r + var c).
// On one colour the values of r + c are k different numbers of one parity, so their variance is at
// least (k^2 - 1) / 3, and so is that of r - c. Hence var r + var c is at least (k^2 - 1) / 3.
#pragma once

#include "workloads/queens/kernels/board.hpp"

namespace boardbench::queens::parity {

/// The number of some rows or columns, their sum, and the sum of their squares.
struct Moments {
  int count = 0;
  int sum = 0;
  int squares = 0;

  /// Of a set of the even lines (`parity` 0) or of the odd ones.
  static constexpr Moments of(Lines set, int parity) {
    Moments moments;
    for_each_line(set, [&](int index) {
      const int position = 2 * index + parity;
      moments = moments + Moments{1, position, position * position};
    });
    return moments;
  }

  constexpr Moments operator+(const Moments& other) const {
    return {count + other.count, sum + other.sum, squares + other.squares};
  }

  /// The variance, times the square of the count.
  [[nodiscard]] constexpr int spread() const { return count * squares - sum * sum; }
};

/// What the spreads of the rows and of the columns must add up to, for so many queens of a colour.
constexpr int least_spread(int queens) { return queens * queens * (queens * queens - 1) / 3; }

/// The largest spread that so many lines of a board can have: half of them lie at each edge.
constexpr int greatest_spread(int size, int lines) {
  Moments moments;
  for (int index = 0; index < lines; ++index) {
    const int position = index % 2 == 0 ? index / 2 : size - 1 - index / 2;
    moments = moments + Moments{1, position, position * position};
  }
  return moments.spread();
}

/// False if the board cannot hold so many queens of one colour.
constexpr bool has_room_for(int size, int queens) {
  return 2 * greatest_spread(size, queens) >= least_spread(queens);
}

}  // namespace boardbench::queens::parity
