// What the steps of the reader hand to each other.
#pragma once

#include <span>
#include <stdexcept>

#include "workloads/sudoku/text/characters.hpp"

namespace boardbench::sudoku {

/// The revisions of the reader, by the format version that brought them. A results folder keeps the
/// one that it began with, so that its copies of puzzle files always give the same jobs.
enum class Reading : std::uint8_t {
  first = 1,   ///< Only lines of cells and prose. Every grid is a puzzle, with the usual boxes.
  second = 2,  ///< No grids with slashes among other fields. A solution does not show the boxes.
  latest = 3,
};

/// A cell as it is written: a number below 128, or 128 more than a character in lower case. Its
/// digit depends on the file's alphabet.
using Symbol = Digit;
using Symbols = std::vector<Symbol>;

inline constexpr auto symbol_of = tabulated<char>([](char c) {
  return static_cast<Symbol>(is_digit(c) ? c - '0' : c | (is_letter(c) ? 0xa0 : 0x80));
});
/// The null character for a number.
constexpr char character_of(Symbol cell) { return static_cast<char>(cell < 128 ? 0 : cell - 128); }

inline constexpr Symbol empty_field = symbol_of(',');

constexpr bool is_written_blank(Symbol cell) { return is_mark(character_of(cell)); }
/// Neither a blank nor a symbol that is often used for one.
inline constexpr auto is_given = tabulated<Symbol>([](Symbol cell) {
  return cell != 0 && cell != symbol_of('x') && cell != empty_field && !is_written_blank(cell);
});

struct Line {
  enum class Kind : std::uint8_t {
    nothing,
    prose,   ///< A title, a table's header, or a key.
    cells,   ///< A row of a grid, or a whole grid.
    puzzle,  ///< A whole grid in one field, perhaps among others.
  };

  int number = 0;
  Kind kind = Kind::nothing;
  std::string_view text{};  ///< Where it stands in the file.
  Symbols cells{};
  Symbols solution{};             ///< A full grid beside the puzzle.
  bool is_lone_solution = false;  ///< The field holds a full grid, and no puzzle is beside it.

  [[nodiscard]] bool is_prose() const { return kind == Kind::prose; }
};

using Lines = std::span<const Line>;

/// What is wrong with a line of a puzzle file. The reader adds the file's name.
struct LineError : std::runtime_error {
  template <typename... Values>
  LineError(int number, fmt::format_string<Values...> message, Values&&... values)
      : std::runtime_error(fmt::format(message, std::forward<Values>(values)...)), line(number) {}
  int line;
};

inline void check_line_count(std::size_t count, int number) {
  constexpr std::size_t most = 10'000'000;
  if (count > most) throw LineError(number, "a file may have at most {} lines", most);
}

}  // namespace boardbench::sudoku
