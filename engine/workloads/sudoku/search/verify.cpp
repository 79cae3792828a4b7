#include "workloads/sudoku/search/verify.hpp"

#include <array>
#include <cstdint>

namespace boardbench::sudoku {
namespace {

__extension__ using WideSet = unsigned __int128;

/// Each value of a cell as a set. One that has no bit in `Set` is the empty set.
template <typename Set>
constexpr auto as_set = [] {
  std::array<Set, UINT8_MAX + 1> sets{};
  for (std::size_t digit = 0; digit < 8 * sizeof(Set); ++digit) sets[digit] = Set{1} << digit;
  return sets;
}();

/// Gathers the digits that are present in every row, column and box. A unit that has all the
/// digits has no room for a repeat, a blank or anything else.
template <typename Set, int largest_size>
[[gnu::always_inline]] inline bool units_are_complete(const Digit* cell, Shape shape) {
  const Set every_digit = (Set{2} << shape.size()) - 2;
  Set everywhere = every_digit;
  std::array<Set, largest_size> columns{};
  for (int band = 0; band < shape.box_columns; ++band) {
    std::array<Set, largest_size / 2> boxes{};
    for (int line = 0; line < shape.box_rows; ++line) {
      Set row = 0;
      for (int stack = 0; stack < shape.box_rows; ++stack) {
        Set segment = 0;
        for (int place = 0; place < shape.box_columns; ++place, ++cell) {
          segment |= as_set<Set>[*cell];
          columns[stack * shape.box_columns + place] |= as_set<Set>[*cell];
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

bool is_complete(const Grid& grid) {
  // With the shape as a constant the loops unroll, which matters at the speed of `scan`.
  constexpr Shape classic{3, 3};
  return grid.shape == classic
             ? units_are_complete<std::uint32_t, classic.size()>(grid.cells.data(), classic)
             : units_are_complete<WideSet, max_size>(grid.cells.data(), grid.shape);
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
  return grid.shape == givens.shape && is_complete(grid) && keeps_givens(grid, givens);
}

}  // namespace boardbench::sudoku
