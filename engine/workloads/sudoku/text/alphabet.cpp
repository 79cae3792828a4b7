#include "workloads/sudoku/text/alphabet.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace boardbench::sudoku {
namespace {

using enum Symbol::Kind;

constexpr int first_letter = 10;
constexpr int smallest_size_with_x = 'x' - 'a' + 1;

int alphanumeric(Symbol symbol) {
  return symbol.value + (symbol.kind == letter ? first_letter : 0);
}

std::string spelling(Symbol symbol) {
  return symbol.kind == letter ? std::string(1, static_cast<char>('A' + symbol.value))
                               : std::to_string(symbol.value);
}

}  // namespace

void Alphabet::learn(std::span<const Symbol> puzzle) {
  if (size_ <= 9) return;  // There is only one alphabet.
  for (std::size_t row = 0; row < puzzle.size(); row += size_) {
    const auto zeros = std::ranges::count_if(puzzle.subspan(row, size_), &Symbol::is_zero);
    has_zero_ |= zeros > 0;
    zero_repeats_ |= zeros > 1;
  }
  for (const Symbol symbol : puzzle) {
    has_marks_ |= symbol.is_written_blank();
    if (!symbol.is_given()) continue;
    has_number_ |= symbol.kind == number;
    highest_ = std::max(highest_, alphanumeric(symbol));
  }
}

bool Alphabet::counts_from_zero() const {
  return size_ > 9 && has_zero_ && highest_ < size_ && (has_marks_ || !zero_repeats_);
}

bool Alphabet::is_blank(Symbol symbol) const {
  if (symbol.is_zero()) return !counts_from_zero();
  if (symbol.is_x()) return has_number_ || size_ < smallest_size_with_x;
  return !symbol.is_given();
}

int Alphabet::face_value(Symbol symbol) const {
  if (counts_from_zero()) return alphanumeric(symbol) + 1;
  const bool letters_alone = size_ > 9 && !has_number_;
  return letters_alone ? symbol.value + 1 : alphanumeric(symbol);
}

/// A puzzle that has dots for its blanks does not use 0 for them too, unless its highest digit
/// shows that 0 can be nothing else.
void Alphabet::check_zeros(std::span<const Symbol> puzzle, int line) const {
  const auto is_highest = [&](Symbol symbol) { return alphanumeric(symbol) == size_; };
  if (counts_from_zero() || (size_ <= 9 && std::ranges::any_of(puzzle, is_highest)) ||
      std::ranges::none_of(puzzle, &Symbol::is_zero) ||
      std::ranges::none_of(puzzle, &Symbol::is_written_blank)) {
    return;
  }
  throw LineError(line, "0 is ambiguous: it could be a digit or a blank; write all blanks alike");
}

Grid Alphabet::decode(std::span<const Symbol> puzzle, Shape shape, int line) const {
  Grid grid(shape);
  // Small grids come by the million, and without letters they need no branch for each cell.
  const auto plain_digit = [](Symbol symbol) -> Digit {
    return symbol.kind == letter ? UINT8_MAX : symbol.value;
  };
  std::ranges::transform(puzzle, grid.cells.begin(), plain_digit);
  const bool is_plain = size_ <= 9 && std::ranges::max(grid.cells) <= size_;
  for (std::size_t cell = 0; !is_plain && cell < puzzle.size(); ++cell) {
    grid.cells[cell] = blank;
    if (is_blank(puzzle[cell])) continue;
    const int digit = face_value(puzzle[cell]);
    if (digit > size_) {
      throw LineError(
          line, fmt::format("\"{0}\" in row {1}, column {2} is not a digit of a "
                            "{3}x{3} grid",
                            spelling(puzzle[cell]), cell / size_ + 1, cell % size_ + 1, size_));
    }
    grid.cells[cell] = static_cast<Digit>(digit);
  }
  check_zeros(puzzle, line);
  return grid;
}

}  // namespace boardbench::sudoku
