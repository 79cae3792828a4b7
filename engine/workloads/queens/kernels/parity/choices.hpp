// What a task of `parity` ranges over: the choices of black rows and of black columns, in the
// orders that let one table of counts serve many of them.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "workloads/queens/kernels/parity/lists.hpp"
#include "workloads/queens/kernels/parity/moments.hpp"
#include "workloads/queens/kernels/parity/plan.hpp"

namespace boardbench::queens::parity {

/// The rows of one colour's two quarters.
struct Rows {
  Lines queries = 0;
  Lines lanes = 0;
  int query_parity = 0;  ///< The lanes' rows have the other.

  [[nodiscard]] Moments moments() const {
    return Moments::of(queries, query_parity) + Moments::of(lanes, 1 - query_parity);
  }
  auto operator<=>(const Rows&) const = default;
};

struct RowChoice {
  Rows black;
  Rows white;
  int images = 1;  ///< 2 if it also stands for its mirror image.
};

/// Each choice is, as a rule, the one before moved down the board, with the bottom row coming back
/// at the top. A colour that has no queen in that row keeps its shape, and so its counts.
///
/// On an even board the rows move one at a time. Every second choice then has the "black" queens on
/// white squares. It counts in place of its mirror image, which has them on black ones. A mirror
/// does not swap the colours of an odd board, so there the rows move two at a time.
std::vector<RowChoice> row_choices(const Plan& plan, Axis rows);

/// The sets of columns of one quarter in a task. A set's index is its label.
struct Labels {
  std::vector<Lines> black;    ///< `unwanted` for a label that only pads.
  std::vector<Lines> white;    ///< The complements.
  std::vector<int> necklaces;  ///< The index of each set's necklace among `numbers`.

  /// The sets are sorted like words, from the first column on. So those with the first column lie
  /// together, as do those without it, and each kind is padded to a multiple of `step`.
  Labels(const Necklaces& all, std::span<const int> numbers, std::size_t step);
};

}  // namespace boardbench::queens::parity
