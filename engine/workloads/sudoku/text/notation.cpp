#include "workloads/sudoku/text/notation.hpp"

#include <array>

#include "core/text.hpp"
#include "workloads/sudoku/text/characters.hpp"

namespace boardbench::sudoku {
namespace {

constexpr std::string_view padding = " \t,;\"\xef\xbb\xbf";

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

/// Dashes alone may be a row of blanks, which only the whole file can tell. Corners make a frame.
bool is_frame(std::string_view line) {
  if (line.find_first_not_of("-=_*.+oO|:'`/\\ ") != std::string_view::npos) return false;
  if (contains(line, "==")) return true;
  if (contains(line, "--")) return line.find_first_of("*.+oO") != std::string_view::npos;
  const bool is_stroke = line.find_first_not_of("_*") == std::string_view::npos;
  return is_stroke && !size_with(line.size()) && line.size() >= shortest_puzzle_word;
}

bool is_hexadecimal(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

/// From MD5 to SHA-512. An 8x8 grid has no letters, and a row no more than 16 such givens.
bool is_hash(std::string_view word) {
  constexpr std::array<std::size_t, 6> lengths{32, 40, 56, 64, 96, 128};
  return std::ranges::count(lengths, word.size()) > 0 &&
         std::ranges::all_of(word, is_hexadecimal) && std::ranges::any_of(word, is_letter) &&
         word.size() - std::ranges::count(word, '0') > 16;
}

/// It is as long as a 6x6 grid.
bool is_uuid(std::string_view word) {
  if (word.size() != 36 || std::ranges::none_of(word, [](char c) { return c > '6'; })) return false;
  return word[8] == '-' && word[13] == '-' && word[18] == '-' && word[23] == '-' &&
         std::ranges::count_if(word, is_hexadecimal) == 32;
}

bool has_placed_digits(std::string_view word) {
  const auto pluses = static_cast<std::size_t>(std::ranges::count(word, '+'));
  return pluses > 0 && size_with(word.size() - pluses);
}

}  // namespace

bool is_ornament(std::string_view line) {
  line = trimmed(line, padding);
  return line.starts_with('%') || line.starts_with("//") || is_frame(line);
}

bool is_assignment(std::string_view line) {
  const auto assigns = [](std::string_view statement) {
    const Tokens sides = split(statement, '=');
    const std::string_view name = trimmed(sides.front());
    const std::string_view value = trimmed(sides.back());
    return sides.size() == 2 && !name.empty() && is_letter(name.front()) &&
           std::ranges::all_of(name, [](char c) { return is_alphanumeric(c) || c == '_'; }) &&
           !value.empty() && value.size() <= 3 && std::ranges::all_of(value, is_digit);
  };
  if (!contains(line, "=")) return false;
  return std::ranges::all_of(split(trimmed(line.substr(0, line.find_first_of("%#")), padding), ';'),
                             assigns);
}

std::string without_annotations(std::string line) {
  // Without a letter or a plus, which is how large lists come, there is nothing to look for.
  if (std::ranges::count_if(line, [](char c) { return c >= 'A' || c == '+'; }) == 0) return line;
  const auto is_in_word = [](char c) { return is_letter(c) || is_cell_like(c) || c == '+'; };
  std::string plain;
  const char* copied = line.data();
  for (const std::string_view word : runs_of(line, is_in_word)) {
    const bool is_label = is_hash(word) || is_uuid(word);
    if (!is_label && !has_placed_digits(word)) continue;
    plain.append(copied, word.begin());
    if (!is_label) std::ranges::remove_copy(word, std::back_inserter(plain), '+');
    copied = word.end();
  }
  return plain.append(copied, std::string_view(line).end());
}

std::string narrowed(std::string_view line) {
  constexpr std::string_view lead = "\xef\xbc";  // U+FF00 to U+FF3F stand for 0x20 to 0x5f.
  std::string narrow;
  for (auto at = line.find(lead); at != std::string_view::npos && at + 2 < line.size();
       at = line.find(lead)) {
    narrow.append(line.substr(0, at)) += static_cast<char>(' ' + (line[at + 2] & 0x3f));
    line.remove_prefix(at + 3);
  }
  return narrow.append(line);
}

}  // namespace boardbench::sudoku
