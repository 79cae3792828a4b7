#include "workloads/sudoku/search/verify.hpp"

#include <array>
#include <cstdint>

namespace boardbench::sudoku {
namespace {

__extension__ using Set = unsigned __int128;

/// Each value of a cell as a set. One that is no digit of any grid is the empty set.
constexpr auto as_set = [] {
  std::array<Set, UINT8_MAX + 1> sets{};
  for (int digit = 1; digit <= max_size; ++digit) sets[digit] = Set{1} << digit;
  return sets;
}();

/// Gathers the digits that are present in every row, column and box. A unit that has all the
/// digits has no room for a repeat, a blank or anything else.
bool is_complete(const Digit* cell, Shape shape) {
  const Set every_digit = (Set{2} << shape.size()) - 2;
  Set everywhere = every_digit;
  std::array<Set, max_size> columns{};
  for (int band = 0; band < shape.box_columns; ++band) {
    std::array<Set, max_size / 2> boxes{};
    for (int line = 0; line < shape.box_rows; ++line) {
      Set row = 0;
      for (int stack = 0; stack < shape.box_rows; ++stack) {
        Set segment = 0;
        for (int place = 0; place < shape.box_columns; ++place, ++cell) {
          segment |= as_set[*cell];
          columns[stack * shape.box_columns + place] |= as_set[*cell];
        }
        row |= segment;
        boxes[stack] |= segment;
      }
      everywhere &= row;
    }
    for (int stack = 0; stack < shape.box_rows; ++stack) everywhere &= boxes[stack];
  }
  for (int column = 0; column < shape.size(); ++column) everywhere &= columns[column];
  return everywhere == every_digit;
}

/// A cell's digit in two of a word's four sets: the lowest, and that of its column within its box.
constexpr auto sets_of_place = [] {
  std::array<std::array<std::uint64_t, UINT8_MAX + 1>, 3> sets{};
  for (int place = 0; place < 3; ++place) {
    for (int digit = 1; digit <= 9; ++digit)
      sets[place][digit] = (1 | 1ULL << 16 * (place + 1)) << digit;
  }
  return sets;
}();

/// The same for 9x9 in half the time, which matters at the speed of `scan` and `exact`.
bool is_complete_9x9(const Digit* cell) {
  constexpr std::uint64_t every_digit = 0x3fe;
  std::uint64_t everywhere = every_digit;
  std::array<std::uint64_t, 3> stacks{};
  for (int band = 0; band < 3; ++band) {
    std::array<std::uint64_t, 3> boxes{};
    for (int line = 0; line < 3; ++line) {
      std::uint64_t row = 0;
      for (std::uint64_t& box : boxes) {
        std::uint64_t segment = 0;
        for (const auto& sets : sets_of_place) segment |= sets[*cell++];
        row |= segment;
        box |= segment;
      }
      everywhere &= row;
    }
    everywhere &= boxes[0] & boxes[1] & boxes[2];
    for (int stack = 0; stack < 3; ++stack) stacks[stack] |= boxes[stack];
  }
  const std::uint64_t columns = stacks[0] & stacks[1] & stacks[2];
  return (everywhere & columns >> 16 & columns >> 32 & columns >> 48) == every_digit;
}

/// Without an early exit, so that the compiler compares many cells at once.
bool keeps_givens(const Grid& grid, const Grid& givens) {
  Digit moved = 0;
  for (std::size_t cell = 0; cell < grid.cells.size(); ++cell) {
    const Digit given = givens.cells[cell];
    moved |= static_cast<Digit>((given != blank) & (given != grid.cells[cell]));
  }
  return moved == 0;
}

}  // namespace

bool is_solution(const Grid& grid, const Grid& givens) {
  if (grid.shape != givens.shape || !keeps_givens(grid, givens)) return false;
  return grid.shape == Shape{3, 3} ? is_complete_9x9(grid.cells.data())
                                   : is_complete(grid.cells.data(), grid.shape);
}

}  // namespace boardbench::sudoku
