#include "workloads/puzzles/generator/shortcuts.hpp"

#include <algorithm>
#include <bit>

#include "workloads/sudoku/search/units.hpp"

namespace boardbench::puzzles {

Shortcuts::Shortcuts(sudoku::Shape shape)
    : every_digit_(static_cast<Set>((1 << shape.size()) - 1)), cells_(shape.cells()) {
  for (int cell = 0; cell < shape.cells(); ++cell) {
    std::ranges::transform(sudoku::units_of(shape, cell), cells_[cell].units.begin(),
                           [](int unit) { return static_cast<std::uint8_t>(unit); });
  }
}

void Shortcuts::start(const sudoku::Grid& solution) {
  given_in_unit_.fill(every_digit_);
  given_in_rows_.fill(every_digit_);
  auto digit = solution.cells.begin();
  for (Cell& stored : cells_) {
    const Cell cell{stored.units, static_cast<std::uint8_t>(*digit++ - 1)};
    stored.digit = cell.digit;
    Places& places = places_[cell.digit];
    places.in_row[cell.row()].units = cell.units;
    for (const int unit : cell.units) places.row_in_unit[unit] = cell.units[0];
  }
}

bool Shortcuts::is_in_blank_chain(int cell) const {
  for (unsigned digits = other_candidates(cell); digits != 0; digits &= digits - 1) {
    if (chain_is_blank(cells_[cell], std::countr_zero(digits))) return true;
  }
  return false;
}

/// A chain that enters a row holds both of the digits there, so it is followed as a set of rows.
bool Shortcuts::chain_is_blank(Cell first, int other_digit) const {
  const unsigned with_a_given = given_in_rows_[first.digit] | given_in_rows_[other_digit];
  const auto& row_of_other = places_[other_digit].row_in_unit;
  unsigned reached = bit(first.row());
  for (unsigned followed = 0; followed != reached;) {
    const int row = std::countr_zero(reached & ~followed);
    const auto [own_row, column, box] = places_[first.digit].in_row[row].units;
    followed |= 1U << own_row;
    reached |= 1U << row_of_other[column] | 1U << row_of_other[box];
    if ((reached & with_a_given) != 0) return false;
  }
  return true;
}

}  // namespace boardbench::puzzles
