// The characters, words and lines that cells are written with.
#pragma once

#include <fmt/core.h>

#include <array>
#include <functional>
#include <memory>
#include <utility>

#include "core/text.hpp"
#include "workloads/sudoku/search/grid.hpp"

namespace re2 {
class RE2;
}

namespace boardbench::sudoku {

using Tokens = std::vector<std::string_view>;

inline constexpr auto npos = std::string_view::npos;
/// The cells of a 6x6 grid. A row in one word is never this long.
inline constexpr std::size_t shortest_puzzle_word = 36;

/// The same function of a byte, from a table, as cells are too random for branches.
template <typename Byte>
constexpr auto tabulated(auto function) {
  std::array<decltype(function(Byte{})), 256> table{};
  for (int byte = 0; byte < 256; ++byte) table[byte] = function(static_cast<Byte>(byte));
  return [table](Byte byte) { return table[static_cast<unsigned char>(byte)]; };
}

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c | 0x20) >= 'a' && (c | 0x20) <= 'z'; }
constexpr bool is_alphanumeric(char c) { return is_digit(c) || is_letter(c); }
constexpr bool is_mark(char c) { return c == '.' || c == '_' || c == '*' || c == '?' || c == '-'; }
/// What a grid up to 9x9 is made of.
inline constexpr auto is_cell_like =
    tabulated<char>([](char c) { return is_digit(c) || is_mark(c) || c == 'x' || c == 'X'; });
inline constexpr auto is_in_word =
    tabulated<char>([](char c) { return is_letter(c) || is_cell_like(c); });
constexpr bool is_cell_of_4x4(char c) { return is_cell_like(c) && (c < '5' || c > '9'); }

/// Whether text has a letter from G on, as nearly all words do. It spares most lines a search.
inline bool may_have_words(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return is_letter(c) & ((c | 0x20) > 'f'); }) > 0;
}

/// The longest stretches of characters that pass a test.
Tokens runs_of(std::string_view text, const auto& belongs) {
  Tokens runs;
  for (const auto* next = text.begin(); next != text.end();) {
    const auto* first = std::find_if(next, text.end(), std::cref(belongs));
    next = std::find_if_not(first, text.end(), std::cref(belongs));
    if (first != next) runs.emplace_back(first, next);
  }
  return runs;
}

Tokens characters_of(const Tokens& words);

/// The size of the grid that has this many cells, or 0.
int size_with(std::size_t cells);

/// Whether a word is long, and made like a grid. Its length may still be wrong.
bool is_puzzle_word(std::string_view word);

/// Cuts off the next line, which may end in LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

inline std::string_view uncommented(std::string_view line) {
  return line.substr(0, line.find('#'));
}

/// The text with ASCII for unusual spaces, and for the full-width signs of East Asian keyboards.
/// Nothing, if it has none of them.
std::optional<std::string> narrowed(std::string_view text);

/// A regular expression over bytes, which ignores case. A character that every match `needs` lets
/// it pass over other text quickly.
class Pattern {
 public:
  explicit Pattern(const std::string& source, std::string_view needs = "");

  [[nodiscard]] bool matches(std::string_view text) const;
  [[nodiscard]] bool is_in(std::string_view text) const;
  /// Empty if there is no match.
  [[nodiscard]] std::string_view first_in(std::string_view text) const;

 private:
  std::shared_ptr<const re2::RE2> compiled_;
  std::string_view needs_;
};

}  // namespace boardbench::sudoku
