// The rules of `scan`, which its scalar reference and its vector code both follow.
//
// Like `climb` it swaps within boxes, but it tries the 324 swaps of a 9x9 grid in a fixed order,
// pass after pass, so that many restarts can take each step together. A swap is named by its two
// digits rather than its two cells. Then all that it depends on is where the neighbouring boxes
// hold those two digits, and that lies at the same address in every restart.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "core/random.hpp"
#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku::scan {

inline constexpr Shape shape{3, 3};
inline constexpr int size = shape.size();

// A pass gives each box a turn. A turn is a round-robin tournament of the digits, in which the
// swaps of one round have no digit in common.
inline constexpr int rounds = size;
inline constexpr int swaps_in_round = size / 2;
inline constexpr int steps_in_turn = rounds * swaps_in_round;
inline constexpr int steps_in_pass = size * steps_in_turn;
inline constexpr std::array<int, size> box_order{0, 4, 8, 1, 5, 6, 2, 3, 7};

/// Counted from 0.
struct DigitPair {
  int first;
  int second;
};

constexpr DigitPair digits_of(int round, int swap) {
  return {(round + swap + 1) % size, (round + size - swap - 1) % size};
}

/// Where a box holds a digit: the row in bits 0 and 1, the column in bits 2 and 3.
using Place = std::uint8_t;
inline constexpr Place row_bits = 0b0011;

constexpr int cell_at(int box, Place place) {
  return (box / 3 * 3 + (place & row_bits)) * size + box % 3 * 3 + (place >> 2);
}

// A fixed order would go round in circles if it took every sideways move. So each round tosses a
// byte, two bits for each swap, and a swap that leaves the score unchanged is refused if both are
// 0. The bytes come from a nonlinear feedback shift register, which needs only byte arithmetic:
//   coins[r] += (coins[r - 1] ^ coins[r - coin_lag] >> coin_shift) + coin_increment
inline constexpr int coin_lag = 4;
inline constexpr int coin_shift = 3;
inline constexpr std::uint8_t coin_increment = 0x9d;

/// Every outcome of the first swaps of a Fisher-Yates shuffle: as many as have `ways` outcomes.
template <std::size_t ways, std::size_t length>
constexpr auto partial_shuffles(std::array<std::uint8_t, length> items) {
  std::array<decltype(items), ways> table{};
  for (std::size_t way = 0; way < ways; ++way) {
    table[way] = items;
    for (std::size_t choices = way, left = length; choices > 0; choices /= left--) {
      std::swap(table[way][length - left], table[way][length - left + choices % left]);
    }
  }
  return table;
}

// Each of the 9! shuffles of a box is one choice of places for the first three digits, followed by
// one order of the six places that are left. Two look-ups cost far less than eight swaps.
inline constexpr int head_digits = 3;
inline constexpr auto heads = partial_shuffles<9 * 8 * 7, size>({0, 1, 2, 4, 5, 6, 8, 9, 10});
inline constexpr auto tails =
    partial_shuffles<6 * 5 * 4 * 3 * 2, size - head_digits>({3, 4, 5, 6, 7, 8});

/// Deals a restart's start: calls `set_place(box, digit, place)` so that every box is a uniform
/// shuffle, and `set_coin(round, byte)`.
template <typename SetPlace, typename SetCoin>
void deal(Random random, SetPlace set_place, SetCoin set_coin) {
  for (int box = 0; box < size; ++box) {
    const std::uint64_t draw = random.next();
    const auto& head = heads[(draw >> 32) * heads.size() >> 32];
    const auto& tail = tails[(draw >> 8 & 0xffffff) * tails.size() >> 24];
    for (int digit = 0; digit < size; ++digit) {
      set_place(box, digit, head[digit < head_digits ? digit : tail[digit - head_digits]]);
    }
    set_coin(box, static_cast<std::uint8_t>(draw));
  }
}

}  // namespace boardbench::sudoku::scan
