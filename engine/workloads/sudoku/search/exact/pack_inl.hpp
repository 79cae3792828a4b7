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
/// A std::array of these needs `{}`: on NEON, GCC cannot inline their constructor into its own.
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

/// A box's first cell, and how far from it each of its places lies.
constexpr int corner_of(int box) { return box / 3 * 3 * size + box % 3 * 3; }
constexpr int offset_of(int place) { return place / 3 * size + place % 3; }

/// Something of each of a box's three rows, or of its three columns.
using Lines = std::array<Words, 3>;

/// The digits in a box's lines. `across` leads to the next line, `along` to a line's next cell.
template <int across, int along>
HWY_INLINE Lines lines_of(const Plane* corner) {
  Lines lines{};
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
  /// Reads those that the box's band and stack leave it.
  HWY_INLINE Box(Pack& pack, int box) : corner_(&pack.candidates[corner_of(box)]) {
    const auto beside = [&](int distance) {
      return &pack.candidates[corner_of(box / 3 * 3 + (box + distance) % 3)];
    };
    const auto below = [&](int distance) {
      return &pack.candidates[corner_of((box + 3 * distance) % size)];
    };
    const Lines rows = left_open_by<size, 1>(beside(1), beside(2));
    const Lines columns = left_open_by<1, size>(below(1), below(2));
    for (int place = 0; place < size; ++place) {
      cells_[place] =
          hn::And(corner_[offset_of(place)].load(), hn::And(rows[place / 3], columns[place % 3]));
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
    std::array<Words, size> singles{};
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
      cells_[place] = hn::Or(hn::AndNot(placed, cells_[place]), singles[place]);
    }
    return placed;
  }

  HWY_INLINE void write_back() const {
    for (int place = 0; place < size; ++place) corner_[offset_of(place)].store(cells_[place]);
  }

 private:
  Plane* corner_;
  std::array<Words, size> cells_{};
};

/// What a pass shows. A lane is in at most one of these.
struct Verdicts {
  LaneSet refuted;
  LaneSet solved;
  LaneSet stuck;  ///< No new digit was placed. Some cell has several candidates.
};

/// Applies the rules to each box in turn, so that a box gains from what the earlier ones found.
HWY_INLINE Verdicts make_pass(Pack& pack) {
  Words faults = all(0);  // Not 0 once a board has no solution.
  Words progress = all(0);
#pragma GCC unroll 9
  for (int box = 0; box < size; ++box) {
    Box cells_of_box(pack, box);
    cells_of_box.apply_hidden_singles(faults);
    progress = hn::Add(progress, cells_of_box.apply_naked_singles(faults));
    cells_of_box.write_back();
  }
  const LaneSet sound = lanes_equal(faults, all(0));
  const LaneSet full = lanes_equal(progress, all(size * every_digit));
  const LaneSet unchanged = lanes_equal(progress, pack.progress.load());
  pack.progress.store(progress);
  return {.refuted = ~sound, .solved = sound & full, .stuck = sound & ~full & unchanged};
}

}  // namespace boardbench::sudoku::exact::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
