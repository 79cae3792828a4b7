#pragma once

#include <span>

#include "workloads/sudoku/search/grid.hpp"
#include "workloads/sudoku/text/symbol.hpp"

namespace boardbench::sudoku {

/// How a file writes the digits of one size. Up to size 9 they are 1 to 9, and 0 is a blank. Above,
/// they may also be 1-9 and then letters, 0-9 and then letters (0-F for 16x16), or letters alone.
class Alphabet {
 public:
  explicit Alphabet(int size) : size_(size) {}

  /// Every puzzle must be shown before any is decoded.
  void learn(std::span<const Symbol> puzzle);

  /// Throws LineError for a symbol that is out of range, or a 0 that could be read both ways.
  [[nodiscard]] Grid decode(std::span<const Symbol> puzzle, Shape shape, int line) const;

 private:
  [[nodiscard]] bool is_blank(Symbol symbol) const;
  [[nodiscard]] int face_value(Symbol symbol) const;
  [[nodiscard]] bool counts_from_zero() const;
  void check_zeros(std::span<const Symbol> puzzle, int line) const;

  int size_;
  bool has_number_ = false;  // Other than 0.
  bool has_zero_ = false;
  bool zero_repeats_ = false;  // In one row.
  bool has_marks_ = false;
  int highest_ = 0;  // With A as 10.
};

}  // namespace boardbench::sudoku
