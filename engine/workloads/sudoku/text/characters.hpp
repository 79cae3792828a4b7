// The characters and words that cells are written with.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string_view>
#include <vector>

#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku {

using Tokens = std::vector<std::string_view>;

/// The cells of a 6x6 grid. A row in one word is never this long.
inline constexpr std::size_t shortest_puzzle_word = 36;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_alphanumeric(char c) { return is_digit(c) || is_letter(c); }
constexpr bool is_mark(char c) { return c == '.' || c == '_' || c == '*' || c == '?'; }
/// What a grid up to 9x9 is made of.
constexpr bool is_cell_like(char c) {
  return is_digit(c) || is_mark(c) || c == '-' || c == 'x' || c == 'X';
}
constexpr bool is_cell_of_4x4(char c) { return is_cell_like(c) && (c < '5' || c > '9'); }

/// The longest stretches of characters that pass a test.
template <typename Test>
Tokens runs_of(std::string_view text, Test belongs) {
  Tokens runs;
  for (const auto* next = text.begin(); next != text.end();) {
    const auto* first = std::find_if(next, text.end(), belongs);
    next = std::find_if_not(first, text.end(), belongs);
    if (first != next) runs.emplace_back(first, next);
  }
  return runs;
}

/// The size of the grid that has this many cells, if there is one.
inline std::optional<int> size_with(std::size_t cells) {
  const auto size = static_cast<std::size_t>(std::sqrt(cells));
  if (size * size != cells || !shape_of(static_cast<int>(size))) return std::nullopt;
  return static_cast<int>(size);
}

/// Whether a word is long, and made like a grid. Its length may still be wrong.
inline bool is_puzzle_word(std::string_view word) {
  if (word.size() < shortest_puzzle_word) return false;
  if (word.find_first_not_of('-') == std::string_view::npos) return false;  // A rule.
  const auto cell_like = static_cast<std::size_t>(std::ranges::count_if(word, is_cell_like));
  return 2 * cell_like >= word.size() || (word.size() > 81 && size_with(word.size()));
}

}  // namespace boardbench::sudoku
