// Where each board of a pack should guess.

// Highway includes this file once for each instruction set, and flips the toggle in between.
#if defined(BOARDBENCH_SUDOKU_RATING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BOARDBENCH_SUDOKU_RATING_INL
#undef BOARDBENCH_SUDOKU_RATING_INL
#else
#define BOARDBENCH_SUDOKU_RATING_INL
#endif

#include <hwy/highway.h>

#include <array>

#include "workloads/sudoku/search/exact/pack_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::sudoku::exact::HWY_NAMESPACE {

/// A rating holds a cell's number below this, and the cell's merit above.
inline constexpr int merit_unit = 128;

/// Rates the cells that have two candidates. A triad is the three cells that a box shares with a
/// line. A guess tells most where its two triads are nearly settled and all around them is open, so
/// a triad's merit is the number of open cells in the rest of its box and of its line, less twice
/// its own.
class Rating {
 public:
  HWY_INLINE explicit Rating(const Pack& pack) {
    for (int box = 0; box < size; ++box) count_open_cells(pack, box);
    for (Triads& band : bands_) turn_into_merits(band);
    for (Triads& stack : stacks_) turn_into_merits(stack);
  }

  /// For each board, the highest rating, or 0 if no cell has two candidates.
  [[nodiscard]] HWY_INLINE Plane best() const {
    constexpr int least_merit = -12;
    Words highest = all(0);
#pragma GCC unroll 9
    for (int box = 0; box < size; ++box) {
      const auto& rows = bands_[box / 3][box % 3];
      const auto& columns = stacks_[box % 3][box / 3];
      for (int place = 0; place < size; ++place) {
        const int cell = corner_of(box) + offset_of(place);
        const Words rating = hn::Add(hn::Add(rows[place / 3], columns[place % 3]),
                                     all((1 - least_merit) * merit_unit + cell));
        highest = hn::Max(highest, hn::And(is_pair_[cell], rating));
      }
    }
    Plane ratings;
    ratings.store(highest);
    return ratings;
  }

 private:
  /// Of a band or a stack, by box and line, in units of merit.
  using Triads = Words[3][3];

  static HWY_INLINE Words sum(Words first, Words second, Words third) {
    return hn::Add(hn::Add(first, second), third);
  }

  HWY_INLINE void count_open_cells(const Pack& pack, int box) {
    std::array<Words, size> open{};
    for (int place = 0; place < size; ++place) {
      const int cell = corner_of(box) + offset_of(place);
      const Words rest = without_lowest(pack.candidates[cell].load());
      const auto is_single = is_zero(rest);
      open[place] = hn::IfThenZeroElse(is_single, all(merit_unit));
      const auto at_most_two = is_zero(without_lowest(rest));
      is_pair_[cell] = hn::VecFromMask(words, hn::AndNot(is_single, at_most_two));
    }
    for (int line = 0; line < 3; ++line) {
      bands_[box / 3][box % 3][line] = sum(open[3 * line], open[3 * line + 1], open[3 * line + 2]);
      stacks_[box % 3][box / 3][line] = sum(open[line], open[line + 3], open[line + 6]);
    }
  }

  static HWY_INLINE void turn_into_merits(Triads& open) {
    Lines in_line{};
    for (int line = 0; line < 3; ++line) {
      in_line[line] = sum(open[0][line], open[1][line], open[2][line]);
    }
    for (auto& box : open) {
      const Words in_box = sum(box[0], box[1], box[2]);
      for (int line = 0; line < 3; ++line) {
        box[line] = hn::Sub(hn::Add(in_box, in_line[line]), hn::ShiftLeft<2>(box[line]));
      }
    }
  }

  // Plain arrays, which need no clearing.
  Words is_pair_[cells];
  Triads bands_[3];
  Triads stacks_[3];
};

}  // namespace boardbench::sudoku::exact::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
