// One pass of `scan` in byte lanes, with no gather and no branch on data.
#include "workloads/sudoku/search/strategies/scan_pass.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/dispatch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "workloads/sudoku/search/strategies/scan_pass.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace boardbench::sudoku::scan::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<std::uint8_t, lanes> bytes;
constexpr hn::RebindToSigned<decltype(bytes)> signed_bytes;
constexpr int width = hn::MaxLanes(bytes);
using Bytes = hn::Vec<decltype(bytes)>;

/// A clash costs 4, which leaves the two low bits of a cost to the coin that settles a tie.
constexpr std::uint8_t clash_cost = 4;

HWY_INLINE Bytes all(int value) { return hn::Set(bytes, static_cast<std::uint8_t>(value)); }

/// For numbers below 128. Before AVX-512, x86 compares only signed bytes.
HWY_INLINE auto less(Bytes left, Bytes right) {
  return hn::RebindMask(bytes,
                        hn::Lt(hn::BitCast(signed_bytes, left), hn::BitCast(signed_bytes, right)));
}

/// `unit` if two places are in the same row, plus `unit` if they are in the same column.
template <std::uint8_t unit>
HWY_INLINE Bytes lines_shared(Bytes place, Bytes other) {
  alignas(16) static constexpr std::array<std::uint8_t, 16> by_difference{
      2 * unit, unit, unit, unit, unit, 0, 0, 0, unit, 0, 0, 0, unit, 0, 0, 0};
  const Bytes difference = hn::Xor(place, other);
#if HWY_TARGET == HWY_SCALAR
  return all(by_difference[hn::GetLane(difference)]);
#else
  return hn::TableLookupBytes(hn::LoadDup128(bytes, by_difference.data()), difference);
#endif
}

/// One vector's worth of a pack's lanes.
struct Slice {
  Pack& pack;
  int first_lane;

  [[nodiscard]] HWY_INLINE Bytes load(const Plane& plane) const {
    return hn::Load(bytes, &plane[first_lane]);
  }
  HWY_INLINE void store(Bytes value, Plane& plane) const {
    hn::Store(value, bytes, &plane[first_lane]);
  }

  /// As one place: the digit's row in the box `distance` to the right, and its column in the box
  /// `distance` below, going round at the edges.
  [[nodiscard]] HWY_INLINE Bytes rival(int box, int digit, int distance) const {
    const Bytes beside = load(pack.places[box / 3 * 3 + (box + distance) % 3][digit]);
    const Bytes below = load(pack.places[(box + 3 * distance) % size][digit]);
    return hn::Xor(below, hn::And(hn::Xor(below, beside), all(row_bits)));
  }
};

/// A digit of the box whose turn it is.
struct Mover {
  Bytes near_rival;
  Bytes far_rival;
  Bytes place;
  Bytes cost;

  HWY_INLINE Mover(Slice slice, int box, int digit)
      : near_rival(slice.rival(box, digit, 1)),
        far_rival(slice.rival(box, digit, 2)),
        place(slice.load(slice.pack.places[box][digit])),
        cost(cost_at(place)) {}

  [[nodiscard]] HWY_INLINE Bytes cost_at(Bytes where) const {
    return hn::Add(lines_shared<clash_cost>(where, near_rival),
                   lines_shared<clash_cost>(where, far_rival));
  }
};

/// The 36 swaps of one box. They are unrolled, so that the digits stay in registers.
class Turn {
 public:
  HWY_INLINE Turn(Slice slice, int box, Bytes allowed_steps)
      : slice_(slice),
        box_(box),
        allowed_steps_(allowed_steps),
        last_kept_(all(0)),
        movers_(pick_up_all(std::make_integer_sequence<int, size>())) {}

  /// Returns the step, from 1, of the last swap that was kept, or 0.
  template <int... each>
  HWY_INLINE Bytes play(std::integer_sequence<int, each...> /*rounds and digits*/) {
    (play_round<each>(std::make_integer_sequence<int, swaps_in_round>()), ...);
    (slice_.store(movers_[each].place, slice_.pack.places[box_][each]), ...);
    return last_kept_;
  }

 private:
  template <int... digit>
  [[nodiscard]] HWY_INLINE std::array<Mover, size> pick_up_all(
      std::integer_sequence<int, digit...> /*digits*/) const {
    return {Mover(slice_, box_, digit)...};
  }

  template <int round, int... swap>
  HWY_INLINE void play_round(std::integer_sequence<int, swap...> /*swaps*/) {
    const Bytes coins = toss(round);
    (try_swap(digits_of(round, swap), hn::And(hn::ShiftRight<2 * swap>(coins), all(3)),
              all(round * swaps_in_round + swap)),
     ...);
  }

  HWY_INLINE Bytes toss(int round) {
    auto& coins = slice_.pack.coins;
    const Bytes previous = slice_.load(coins[(round + rounds - 1) % rounds]);
    const Bytes lagged = slice_.load(coins[(round + rounds - coin_lag) % rounds]);
    const Bytes tossed = hn::Add(hn::Add(slice_.load(coins[round]), all(coin_increment)),
                                 hn::Xor(previous, hn::ShiftRight<coin_shift>(lagged)));
    slice_.store(tossed, coins[round]);
    return tossed;
  }

  HWY_INLINE void try_swap(DigitPair digits, Bytes coin, Bytes steps_before) {
    Mover& first = movers_[digits.first];
    Mover& second = movers_[digits.second];
    const Bytes first_place = first.place;
    const Bytes first_cost = first.cost_at(second.place);
    const Bytes second_cost = second.cost_at(first_place);
    const Bytes limit = hn::Or(hn::Add(first.cost, second.cost), coin);
    const auto keep =
        hn::And(less(steps_before, allowed_steps_), less(hn::Add(first_cost, second_cost), limit));
    first.place = hn::IfThenElse(keep, second.place, first_place);
    second.place = hn::IfThenElse(keep, first_place, second.place);
    first.cost = hn::IfThenElse(keep, first_cost, first.cost);
    second.cost = hn::IfThenElse(keep, second_cost, second.cost);
    last_kept_ = hn::IfThenElse(keep, hn::Add(steps_before, all(1)), last_kept_);
  }

  Slice slice_;
  int box_;
  Bytes allowed_steps_;
  Bytes last_kept_;
  std::array<Mover, size> movers_;
};

/// Each pair of boxes in a band or stack is at distance 1 from exactly one of the two.
Bytes count_clashes(Slice slice) {
  Bytes clashes = all(0);
  for (int box = 0; box < size; ++box) {
    for (int digit = 0; digit < size; ++digit) {
      const Bytes place = slice.load(slice.pack.places[box][digit]);
      clashes = hn::Add(clashes, lines_shared<1>(place, slice.rival(box, digit, 1)));
    }
  }
  return clashes;
}

void play_turns(Slice slice, int last_steps) {
  const auto unhurried = hn::Eq(slice.load(slice.pack.on_last_pass), all(0));
  Bytes last_turn = all(0);
  Bytes last_step = all(0);
  for (int turn = 0; turn < size; ++turn) {
    const int steps_left = std::clamp(last_steps - turn * steps_in_turn, 0, steps_in_turn);
    const Bytes allowed_steps = hn::IfThenElse(unhurried, all(steps_in_turn), all(steps_left));
    const Bytes kept =
        Turn(slice, box_order[turn], allowed_steps).play(std::make_integer_sequence<int, size>());
    const auto unmoved = hn::Eq(kept, all(0));
    last_turn = hn::IfThenElse(unmoved, last_turn, all(turn));
    last_step = hn::IfThenElse(unmoved, last_step, kept);
  }
  slice.store(last_turn, slice.pack.last_turn);
  slice.store(last_step, slice.pack.last_step);
}

LaneSet lanes_at_zero(Bytes values) {
  std::array<std::uint8_t, sizeof(LaneSet)> bits{};
  hn::StoreMaskBits(bytes, hn::Eq(values, all(0)), bits.data());
  return std::bit_cast<LaneSet>(bits);
}

LaneSet pass(Pack& pack, LaneSet busy, int last_steps) {
  constexpr LaneSet one_vector = ~LaneSet{0} >> (lanes - width);
  LaneSet solved = 0;
  for (int lane = 0; lane < lanes; lane += width) {
    if ((busy >> lane & one_vector) == 0) continue;
    const Slice slice{pack, lane};
    slice.store(count_clashes(slice), pack.clashes_before);
    play_turns(slice, last_steps);
    const Bytes clashes = count_clashes(slice);
    slice.store(clashes, pack.clashes_after);
    solved |= lanes_at_zero(clashes) << lane;
  }
  return solved & busy;
}

}  // namespace
}  // namespace boardbench::sudoku::scan::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace boardbench::sudoku::scan {

Pass pass_for(Isa isa) { return BOARDBENCH_FOR_ISA(isa, pass); }

}  // namespace boardbench::sudoku::scan
#endif
