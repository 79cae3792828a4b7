// Which digit each symbol stands for.
#include <array>
#include "workloads/sudoku/text/steps.hpp"

namespace boardbench::sudoku {
namespace {

constexpr int letter_a = 10;
constexpr int smallest_size_with_x = 'x' - 'a' + 1;

/// With A as 10. What is neither a number nor a letter is above every digit.
int face_value(Symbol cell) {
  return is_letter(character_of(cell)) ? cell - symbol_of('a') + letter_a : cell;
}

/// How a file writes the digits of one size.
class Alphabet {
 public:
  void learn(const Grid& grid) {
    size_ = grid.shape.size();
    if (size_ <= 9) return;  // There is only one alphabet.
    for (auto row = grid.cells.begin(); row != grid.cells.end(); row += size_) {
      most_zeros_in_row_ = std::max(most_zeros_in_row_, std::count(row, row + size_, 0));
    }
    for (const Symbol cell : grid.cells) {
      has_marks_ |= is_written_blank(cell);
      if (!is_given(cell)) continue;
      has_number_ |= character_of(cell) == 0;
      highest_ = std::max(highest_, face_value(cell));
    }
  }

  void decode(Symbols& cells, int line) const {
    if (size_ <= 9 && std::ranges::max(cells) <= size_) return;
    const bool is_ambiguous = has_ambiguous_zero(cells);
    for (std::size_t at = 0; at < cells.size(); ++at) {
      const int digit = digit_of(cells[at]);
      if (digit > size_) {
        const char c = static_cast<char>(std::toupper(character_of(cells[at])));
        throw LineError(line, "\"{0}\" in row {1}, column {2} is not a digit of a {3}x{3} grid",
                        c != 0 ? std::string{c} : std::to_string(cells[at]), at / size_ + 1,
                        at % size_ + 1, size_);
      }
      cells[at] = static_cast<Digit>(digit);
    }
    if (!is_ambiguous) return;
    throw LineError(line, "0 is ambiguous: it could be a digit or a blank; write all blanks alike");
  }

 private:
  [[nodiscard]] bool counts_from_zero() const {
    return most_zeros_in_row_ > 0 && highest_ < size_ && (has_marks_ || most_zeros_in_row_ == 1);
  }

  [[nodiscard]] int digit_of(Symbol cell) const {
    const bool letters_alone = size_ > 9 && !has_number_;
    const bool is_digit_x =
        cell == symbol_of('x') && letters_alone && size_ >= smallest_size_with_x;
    if (!is_given(cell) && !is_digit_x) return cell == 0 && counts_from_zero() ? 1 : blank;
    return face_value(cell) + (counts_from_zero() ? 1 : letters_alone ? 1 - letter_a : 0);
  }

  /// A puzzle that has dots for its blanks does not use 0 for them too, unless its highest digit
  /// shows that 0 can be nothing else.
  [[nodiscard]] bool has_ambiguous_zero(const Symbols& cells) const {
    return !counts_from_zero() && std::ranges::count(cells, 0) > 0 &&
           std::ranges::any_of(cells, is_written_blank) &&
           (size_ > 9 || std::ranges::count(cells, size_) == 0);
  }

  int size_ = 0;
  bool has_number_ = false;  // Other than 0.
  bool has_marks_ = false;
  std::ptrdiff_t most_zeros_in_row_ = 0;
  int highest_ = 0;
};

}  // namespace

void decode(std::span<Puzzle> grids) {
  std::array<Alphabet, max_size + 1> by_size;
  for (const auto& [grid, line] : grids) by_size[grid.shape.size()].learn(grid);
  for (auto& [grid, line] : grids) by_size[grid.shape.size()].decode(grid.cells, line);
}

}  // namespace boardbench::sudoku
