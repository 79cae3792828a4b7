// Sets of the even lines of a board, or of the odd ones, grouped by rotation. Here the lines of one
// parity are numbered 0, 1, 2 and so on, and are thought of as a ring.
#pragma once

#include <vector>

#include "workloads/queens/kernels/board.hpp"

namespace boardbench::queens::parity {

/// All the rotations of one set.
struct Necklace {
  std::vector<Lines> sets;
  int mirror = 0;      ///< The number of the necklace that holds these sets reversed.
  int complement = 0;  ///< The number of the one that holds their complements.
  int family = 0;      ///< The lower of its own number and its mirror's.
};

/// Every necklace on a ring of `length` lines. They are numbered by the size of their sets, and
/// those that a symmetry of the board turns into each other are neighbours. Those that are their
/// own mirror come last in their size, which makes a plan take them as rows. There their symmetry
/// still halves the work, which it cannot do among the columns.
class Necklaces {
 public:
  explicit Necklaces(int length);

  [[nodiscard]] int length() const { return length_; }
  [[nodiscard]] int size() const { return static_cast<int>(necklaces_.size()); }
  [[nodiscard]] const Necklace& operator[](int number) const { return necklaces_[number]; }
  /// The number of the first necklace whose sets have at least `size` lines.
  [[nodiscard]] int first_of_size(int size) const;

  [[nodiscard]] Lines rotated(Lines set) const;
  [[nodiscard]] Lines reversed(Lines set) const;
  [[nodiscard]] Lines complement(Lines set) const { return set ^ lines_below(length_); }

 private:
  int length_;
  std::vector<Necklace> necklaces_;
};

}  // namespace boardbench::queens::parity
