#include "workloads/queens/kernels/join/plan.hpp"

#include <bit>

namespace boardbench::queens::join {
namespace {

/// Pairings that share a task list their right quarters only once. A small board has too few
/// pairings to group them, and on a large one the quarters cost next to nothing.
int pairings_per_task(int size) {
  return size >= 14 && size <= 22 ? Plan::most_pairings_per_task : 1;
}

/// As many as keep the longest task to about a minute.
int latest_cuts(int size) { return size < 28 ? 0 : 3; }

}  // namespace

int latest_revision(int size) { return latest_cuts(size) > 0 ? 2 : 1; }

int cuts(int size, int revision) { return revision == 1 ? 0 : latest_cuts(size); }

Plan::Plan(int size, int cuts)
    : half_(size / 2),
      cuts_(cuts),
      settled_layout_(size, Middle::settled),
      crossed_layout_(size, size % 2 == 1 ? Middle::crossed : Middle::settled),
      arms_(half_, Arms::Ranking::with_complement),
      plain_arms_(half_, Arms::Ranking::plain),
      top_rows_(size - half_, Arms::Ranking::plain),
      settled_choices_(arms_, pairings_per_task(size)),
      crossed_choices_(plain_arms_, pairings_per_task(size)),
      crossed_tasks_(size % 2 == 1 ? crossed_choices_.size() : 0) {}

std::vector<Pairing> Plan::pairings(std::uint64_t task) const {
  const std::uint64_t part = task / tasks_per_part();
  task %= tasks_per_part();
  const bool crossed = task < crossed_tasks_;
  const ArmChoice arms = crossed ? crossed_choices_[task] : settled_choices_[task - crossed_tasks_];
  std::vector<Pairing> pairings;
  pairings.reserve(arms.lefts.size());
  for (const Lines left : arms.lefts) {
    pairings.push_back(crossed ? crossed_pairing(left, arms.right)
                               : settled_pairing(left, arms.right));
    keep_part(pairings.back(), part);
  }
  return pairings;
}

void Plan::keep_part(Pairing& pairing, Mask part) const {
  const int first = std::popcount(pairing.top.layout->crossing) / 2 - cuts_ / 2;
  const Mask taken = part << first;
  pairing.top.pattern = {.taken = taken, .vacant = (Mask{lines_below(cuts_)} << first) ^ taken};
  pairing.bottom.pattern = {.vacant = taken};
}

// Of a solution's eight images, this counts the one whose left arm has the highest rank of the
// four, and is less than its complement. Each of these doubles the number of such images: a tie
// with the right arm; a tie with the top or the bottom arm, as a transposed image then qualifies
// too; and an arm that is its own complement, as on the board of one cell.
Pairing Plan::settled_pairing(Lines left, Lines right) const {
  const Lines rank = arms_.rank(left);
  const auto choose = [&](const HalfLayout& layout, Lines left_columns, Lines right_columns) {
    const int queens = std::popcount(left_columns);
    return HalfChoice{.layout = &layout,
                      .left_columns = left_columns,
                      .right_columns = right_columns,
                      .tied_rows = arms_.tied(queens, rank),
                      .lesser_rows = arms_.below(queens, rank)};
  };
  std::uint64_t weight = 8;
  if (arms_.rank(right) == rank) weight /= 2;
  if (arms_.complement(left) == left) weight /= 2;
  return {choose(settled_layout_.top, left, right),
          choose(settled_layout_.bottom, arms_.complement(left), arms_.complement(right)), weight};
}

// The layout puts the middle column's queen above the centre, and nearer to it than the middle
// row's. That leaves a solution and its mirror image, and the order of the arms picks one of the
// two unless the arms are equal.
Pairing Plan::crossed_pairing(Lines left, Lines right) const {
  const auto choose = [](const HalfLayout& layout, const Arms& rows, Lines left_columns,
                         Lines right_columns) {
    return HalfChoice{.layout = &layout,
                      .left_columns = left_columns,
                      .right_columns = right_columns,
                      .tied_rows = {},
                      .lesser_rows = rows.all(std::popcount(left_columns))};
  };
  return {
      choose(crossed_layout_.top, top_rows_, left | line(half_), right),
      choose(crossed_layout_.bottom, plain_arms_, arms_.complement(left), arms_.complement(right)),
      left == right ? 4U : 8U};
}

}  // namespace boardbench::queens::join
