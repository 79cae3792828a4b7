// The text that users type, and are shown. All knowledge of UTF-8 is here.
#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>
#include <vector>

namespace boardbench {

inline std::string_view trimmed(std::string_view text, std::string_view unwanted = " \t") {
  text.remove_prefix(std::min(text.find_first_not_of(unwanted), text.size()));
  return text.substr(0, text.find_last_not_of(unwanted) + 1);
}

inline std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return lower;
}

/// The pieces between separators, empty ones included.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (auto end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  pieces.push_back(text);
  return pieces;
}

/// The text without the byte order mark that Windows puts before it.
std::string_view without_byte_order_mark(std::string_view text);

/// The text without that mark, and without a CR at the end of each line.
std::string with_plain_line_ends(std::string_view text);

inline constexpr char32_t replacement_character = U'\ufffd';

/// Takes the first character off UTF-8 text that is not empty. A stray byte gives the replacement.
char32_t take_character(std::string_view& text);

/// Whether it is a digit, an underscore, an accent, or a letter that has a case.
bool is_word_character(char32_t character);

/// The text with the replacement character for each stray byte.
std::string as_utf8(std::string_view text);

/// The text with a visible escape, such as \n or \x1b, for all that a terminal would obey.
std::string printable(std::string_view text);

/// The columns that printable text takes on a terminal.
std::size_t width_of(std::string_view text);

/// The longest start of printable text that fits in so many columns.
std::string_view cut_to_width(std::string_view text, std::size_t width);

/// The word as a shell must be given it, on one printable line.
std::string shell_word(std::string_view word);

/// The start of a user's text, in quotes, for an error message.
std::string excerpt(std::string_view text);

}  // namespace boardbench
