// The four arms of the cross that divides the board, by which `join` removes symmetric work.
//
// The left arm is the set of the left half's columns whose queen is in the top half; the right arm
// is the same on the right. The top arm is the set of the top half's rows whose queen is in the
// left half, and the bottom arm likewise. A symmetry of the board permutes the arms and complements
// some of them, so comparing their ranks picks one of a solution's images.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "workloads/queens/kernels/board.hpp"

namespace boardbench::queens::join {

/// The sets of `length` lines, grouped by their size and ordered by rank.
class Arms {
 public:
  enum class Ranking {
    plain,            ///< Every set has a rank of its own.
    with_complement,  ///< A set shares its rank with its complement.
  };

  Arms(int length, Ranking ranking);

  [[nodiscard]] int length() const { return length_; }
  [[nodiscard]] Lines complement(Lines arm) const { return arm ^ lines_below(length_); }

  /// The least arm of equal rank, which as a number is the rank.
  [[nodiscard]] Lines rank(Lines arm) const;

  /// The arms of `size` lines: all, or those whose rank is below, or equal to, a given one.
  [[nodiscard]] std::span<const Lines> all(int size) const { return by_size_[size]; }
  [[nodiscard]] std::span<const Lines> below(int size, Lines bound) const;
  [[nodiscard]] std::span<const Lines> tied(int size, Lines bound) const;

 private:
  int length_;
  Ranking ranking_;
  std::vector<std::vector<Lines>> by_size_;
};

/// A right arm, and the left arms that a task pairs it with.
struct ArmChoice {
  std::span<const Lines> lefts;
  Lines right = 0;
};

/// Numbers the ways to give the top half its share of the columns, with a left arm that is the
/// least of its rank and a right arm that does not outrank it. Up to `group_size` left arms share a
/// number, and consecutive numbers share their left arms as far as they can.
class ArmChoices {
 public:
  ArmChoices(const Arms& arms, int group_size);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] ArmChoice operator[](std::uint64_t number) const;

 private:
  struct Group {
    std::uint64_t first_number;
    std::span<const Lines> lefts;
    std::span<const Lines> rights;
  };

  const Arms& arms_;
  std::vector<Lines> lefts_;
  std::vector<Group> groups_;
  std::uint64_t size_ = 0;
};

}  // namespace boardbench::queens::join
