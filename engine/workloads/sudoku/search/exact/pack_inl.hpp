// 9x9 boards side by side, one in each 16-bit lane of a vector:
//
//                lane 0       lane 1             lane 15
//   cell 0   [ candidates | candidates | ... | candidates ]     bit d for the digit d + 1
//   cell 1   [ candidates | candidates | ... | candidates ]
//
// A cell's neighbours lie at the same addresses for every board, and a bitwise operation treats all
// nine digits alike. So the rules need no shuffle, no table and no branch.

// Highway includes this file once for each instruction set, and flips the toggle in between.
#if defined(BOARDBENCH_SUDOKU_PACK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef BOARDBENCH_SUDOKU_PACK_INL
#undef BOARDBENCH_SUDOKU_PACK_INL
#else
#define BOARDBENCH_SUDOKU_PACK_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <bit>
#include <cstdint>

#include "workloads/sudoku/search/exact/solver.hpp"

HWY_BEFORE_NAMESPACE();
namespace boardbench::sudoku::exact::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr int size = lane_shape.size();
inline constexpr int cells = lane_shape.cells();

using Digits = std::uint16_t;
inline constexpr Digits every_digit = (1 << size) - 1;

inline constexpr hn::CappedTag<Digits, max_lanes> words;
inline constexpr int lanes = hn::MaxLanes(words);
using Words = hn::Vec<decltype(words)>;
using LaneSet = std::uint32_t;

/// One word of each board.
struct alignas(sizeof(Words)) Plane : std::array<std::uint16_t, lanes> {
  [[nodiscard]] HWY_INLINE Words load() const { return hn::Load(words, data()); }
  HWY_INLINE void store(Words value) { hn::Store(value, words, data()); }
};

struct Pack {
  std::array<Plane, cells> candidates;
  /// The sum over the boxes of the digits that the last pass found placed. Any new one raises it.
  Plane progress;
};

HWY_INLINE Words all(int value) { return hn::Set(words, static_cast<Digits>(value)); }
HWY_INLINE auto is_zero(Words value) { return hn::Eq(value, all(0)); }
HWY_INLINE Words without_lowest(Words digits) { return hn::And(digits, hn::Sub(digits, all(1))); }

HWY_INLINE LaneSet lanes_equal(Words left, Words right) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(words, hn::Eq(left, right), bits.data());
  return static_cast<LaneSet>(std::bit_cast<std::uint64_t>(bits));
}

/// The digits of a box's three rows, or of its three columns.
using Lines = std::array<Words, 3>;

/// `across` leads from one line of the box to the next, and `along` from one cell of a line.
template <int across, int along>
HWY_INLINE Lines lines_of(const Plane* corner) {
  Lines lines;
  for (int line = 0; line < 3; ++line) {
    const Plane* first = corner + line * across;
    lines[line] = hn::Or(hn::Or(first[0].load(), first[along].load()), first[2 * along].load());
  }
  return lines;
}

/// A digit takes another line in each box of a band, so a box may have it in one line only if the
/// other boxes can share out the other two. This covers locked candidates of both kinds, and makes
/// a hidden single of a line one of its box. Tom Dillon's tdoku reasons about bands in this way.
template <int across, int along>
HWY_INLINE Lines left_open_by(const Plane* near_box, const Plane* far_box) {
  const Lines near = lines_of<across, along>(near_box);
  const Lines far = lines_of<across, along>(far_box);
  const auto share_out = [&](int first, int second) HWY_ATTR {
    return hn::OrAnd(hn::And(near[first], far[second]), near[second], far[first]);
  };
  return {share_out(1, 2), share_out(0, 2), share_out(0, 1)};
}

/// The candidates of one box's cells.
class Box {
 public:
  HWY_INLINE Box(Pack& pack, int band, int stack) : corner_(corner(pack, band, stack)) {
    const Lines rows =
        left_open_by<size, 1>(corner(pack, band, next[stack]), corner(pack, band, next[stack + 1]));
    const Lines columns =
        left_open_by<1, size>(corner(pack, next[band], stack), corner(pack, next[band + 1], stack));
    for (int place = 0; place < size; ++place) {
      cells_[place] = hn::And(hn::And(at(place).load(), rows[place / 3]), columns[place % 3]);
    }
  }

  /// A digit's only cell takes no other.
  HWY_INLINE void apply_hidden_singles(Words& faults) {
    Words once = all(0);
    Words twice = all(0);
    for (const Words& cell : cells_) {
      twice = hn::OrAnd(twice, once, cell);
      once = hn::Or(once, cell);
    }
    faults = hn::Or(faults, hn::Xor(once, all(every_digit)));
    for (Words& cell : cells_) {
      const Words only_here = hn::AndNot(twice, cell);
      cell = hn::Or(only_here, hn::IfThenElseZero(is_zero(only_here), cell));
    }
  }

  /// A cell's only digit goes in no other cell. Returns those digits.
  HWY_INLINE Words apply_naked_singles(Words& faults) {
    std::array<Words, size> singles;
    Words placed = all(0);
    Words sum = all(0);  // Differs from `placed` if a digit is placed twice.
    Words least = all(every_digit);
    for (int place = 0; place < size; ++place) {
      singles[place] = hn::IfThenElseZero(is_zero(without_lowest(cells_[place])), cells_[place]);
      placed = hn::Or(placed, singles[place]);
      sum = hn::Add(sum, singles[place]);
      least = hn::Min(least, cells_[place]);
    }
    faults = hn::Or(faults, hn::Or(hn::Xor(sum, placed), hn::VecFromMask(words, is_zero(least))));
    for (int place = 0; place < size; ++place) {
      at(place).store(hn::Or(hn::AndNot(placed, cells_[place]), singles[place]));
    }
    return placed;
  }

 private:
  static constexpr std::array<int, 4> next{1, 2, 0, 1};

  static Plane* corner(Pack& pack, int band, int stack) {
    return &pack.candidates[3 * (band * size + stack)];
  }
  Plane& at(int place) { return corner_[place / 3 * size + place % 3]; }

  Plane* corner_;
  std::array<Words, size> cells_;
};

/// What a pass shows. A lane is in at most one of these.
struct Verdicts {
  LaneSet refuted;
  LaneSet solved;
  LaneSet stuck;  ///< No new digit was placed. Some cell has several candidates.
};

/// Applies the rules to each box in turn, so that a box gains from what the earlier ones found.
HWY_INLINE Verdicts make_pass(Pack& pack) {
  Words faults = all(0);
  Words progress = all(0);
  for (int box = 0; box < size; ++box) {
    Box cells_of_box(pack, box / 3, box % 3);
    cells_of_box.apply_hidden_singles(faults);
    progress = hn::Add(progress, cells_of_box.apply_naked_singles(faults));
  }
  const LaneSet sound = lanes_equal(faults, all(0));
  const LaneSet full = lanes_equal(progress, all(size * every_digit));
  const LaneSet unchanged = lanes_equal(progress, pack.progress.load());
  pack.progress.store(progress);
  return {.refuted = ~sound, .solved = sound & full, .stuck = sound & ~full & unchanged};
}

/// A rating holds a cell's number below this, and the cell's merit above.
inline constexpr int merit_unit = 128;

/// For each board, the highest rating of a cell with two candidates, or 0 if there is none. A guess
/// has the most effect among open cells, so each one in the cell's row, column or box adds to its
/// merit, and one with two candidates adds double.
HWY_INLINE Plane rate_pairs(const Pack& pack) {
  std::array<Words, cells> if_pair;
  std::array<Words, size> in_row;
  std::array<Words, size> in_column;
  std::array<Words, size> in_box;
  for (int unit = 0; unit < size; ++unit) in_row[unit] = in_column[unit] = in_box[unit] = all(0);
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      const Words rest = without_lowest(pack.candidates[row * size + column].load());
      const Words open = hn::IfThenZeroElse(is_zero(rest), all(merit_unit));
      const Words pair = hn::IfThenElseZero(is_zero(without_lowest(rest)), open);
      const Words merit = hn::Add(open, pair);
      const int box = lane_shape.box_of(row, column);
      if_pair[row * size + column] = pair;
      in_row[row] = hn::Add(in_row[row], merit);
      in_column[column] = hn::Add(in_column[column], merit);
      in_box[box] = hn::Add(in_box[box], merit);
    }
  }
  Words best = all(0);
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) {
      const int cell = row * size + column;
      const Words rating = hn::Add(hn::Add(in_row[row], in_box[lane_shape.box_of(row, column)]),
                                   hn::Add(in_column[column], all(cell)));
      best = hn::Max(best, hn::IfThenZeroElse(is_zero(if_pair[cell]), rating));
    }
  }
  Plane ratings;
  ratings.store(best);
  return ratings;
}

}  // namespace boardbench::sudoku::exact::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
