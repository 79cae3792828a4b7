#include "workloads/sudoku/text/characters.hpp"

#include <re2/re2.h>

#include <cmath>
#include <numeric>

namespace boardbench::sudoku {

Tokens characters_of(const Tokens& words) {
  Tokens characters;
  for (const std::string_view word : words) {
    for (const char& c : word) characters.emplace_back(&c, 1);
  }
  return characters;
}

int size_with(std::size_t cells) {
  const int size = static_cast<int>(std::sqrt(cells));
  return std::cmp_equal(size * size, cells) && shape_of(size) ? size : 0;
}

bool is_puzzle_word(std::string_view word) {
  if (word.size() < shortest_puzzle_word || word.find_first_not_of('-') == npos) return false;
  return 2 * std::ranges::count_if(word, is_cell_like) >= std::ssize(word) ||
         (word.size() > 81 && size_with(word.size()) != 0);
}

std::string_view take_line(std::string_view& text) {
  constexpr std::size_t stride = 128;  // So that a file with CR alone is not searched for LF.
  std::size_t length = 0;
  for (std::size_t found = stride; found == stride; length += found) {
    const std::string_view piece = text.substr(length, stride);
    found = std::min({piece.find('\n'), piece.find('\r'), piece.size()});
  }
  const std::string_view line = text.substr(0, length);
  text.remove_prefix(length);
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

std::optional<std::string> narrowed(std::string_view text) {
  if (std::accumulate(text.begin(), text.end(), Digit{0}, std::bit_or<Digit>()) < 128) return {};
  std::string narrow;
  std::string_view left = text;
  while (!text.empty()) {
    const char* start = text.begin();
    const char32_t code = take_character(text);
    const bool is_space = std::u32string_view(U"\u00a0\u202f\u3000\ufeff").find(code) != npos;
    if (!is_space && (code < U'！' || code > U'～')) continue;
    narrow.append(left.begin(), start) += static_cast<char>(is_space ? ' ' : code - U'！' + '!');
    left = text;
  }
  return narrow.empty() ? std::nullopt : std::optional(std::move(narrow.append(left)));
}

Pattern::Pattern(const std::string& source, std::string_view needs)
    : compiled_(std::make_shared<RE2>("(?i)" + source, RE2::Latin1)), needs_(needs) {}

bool Pattern::matches(std::string_view text) const {
  return text.find(needs_) != npos && RE2::FullMatch(text, *compiled_);
}

bool Pattern::is_in(std::string_view text) const {
  return text.find(needs_) != npos && RE2::PartialMatch(text, *compiled_);
}

std::string_view Pattern::first_in(std::string_view text) const {
  re2::StringPiece match;
  if (text.find(needs_) != npos) compiled_->Match(text, 0, text.size(), RE2::UNANCHORED, &match, 1);
  return {match.data(), match.size()};
}

}  // namespace boardbench::sudoku
