#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::puzzles {

/// The largest grid that has puzzles made of it.
inline constexpr int max_size = 16;

/// Follows the givens of a puzzle whose solution is known. For nearly half of the givens it can
/// tell without a search whether removing one lets in another solution.
class Shortcuts {
 public:
  explicit Shortcuts(sudoku::Shape shape);

  /// Starts with every cell given.
  void start(const sudoku::Grid& solution);

  /// Removes a given, or puts it back.
  void toggle(int cell) {
    const Cell toggled = cells_[cell];
    for (const int unit : toggled.units) given_in_unit_[unit] ^= bit(toggled.digit);
    given_in_rows_[toggled.digit] ^= bit(toggled.row());
  }

  /// Whether every other digit is given in a blank's row, column or box.
  [[nodiscard]] bool is_naked_single(int cell) const { return other_candidates(cell) == 0; }

  /// Whether a blank lies in a closed chain of blanks that hold two digits, so that exchanging
  /// these gives another solution. The smallest such unavoidable set is a rectangle.
  [[nodiscard]] bool is_in_blank_chain(int cell) const;

 private:
  /// Digits or rows, counted from 0, as bits.
  using Set = std::uint16_t;
  static constexpr Set bit(int index) { return static_cast<Set>(1 << index); }

  struct Cell {
    std::array<std::uint8_t, 3> units;
    std::uint8_t digit;

    [[nodiscard]] int row() const { return units[0]; }
  };

  [[nodiscard]] unsigned other_candidates(int cell) const {
    const auto [row, column, box] = cells_[cell].units;
    const unsigned given = given_in_unit_[row] | given_in_unit_[column] | given_in_unit_[box];
    return every_digit_ & ~(given | bit(cells_[cell].digit));
  }
  [[nodiscard]] bool chain_is_blank(Cell first, int other_digit) const;

  Set every_digit_;
  std::vector<Cell> cells_;
  std::array<Set, 3 * max_size> given_in_unit_{};
  std::array<Set, max_size> given_in_rows_{};  ///< By digit.

  /// Where the solution has a digit.
  struct Places {
    std::array<Cell, max_size> in_row;
    std::array<std::uint8_t, 3 * max_size> row_in_unit;
  };
  std::array<Places, max_size> places_{};  ///< By digit.
};

}  // namespace boardbench::puzzles
