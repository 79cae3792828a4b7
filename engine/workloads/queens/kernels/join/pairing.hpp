// What a task of `join` counts, as plain data that says nothing of how to count it.
#pragma once

#include <cstdint>
#include <span>

#include "workloads/queens/kernels/join/layout.hpp"

namespace boardbench::queens::join {

/// A set of halves: those on some columns and rows that follow a pattern.
struct HalfChoice {
  const HalfLayout* layout = nullptr;
  Lines left_columns = 0;
  Lines right_columns = 0;
  // The sets of rows that the left quarter may take, in two groups whose halves are kept apart.
  std::span<const Lines> tied_rows;
  std::span<const Lines> lesser_rows;
  Pattern pattern{};  ///< Empty unless the task is a part of a divided pairing.

  /// The bits that any of these halves could have.
  [[nodiscard]] Mask reach() const {
    const Mask bits = layout->left.reach(left_columns) | layout->right.reach(right_columns);
    return bits & layout->crossing & ~pattern.vacant;
  }
};

/// Top halves on some columns and bottom halves on the rest. Each pair that shares no crossing
/// diagonal is a solution.
struct Pairing {
  HalfChoice top;
  HalfChoice bottom;
  /// The solutions that a pair of lesser halves stands for. With a tied half it is half as many.
  std::uint64_t weight = 0;
};

}  // namespace boardbench::queens::join
