// Small helpers for the text that users type.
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

inline constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";

/// The text without what Windows adds to it: a byte order mark, and a CR at the end of each line.
inline std::string with_plain_line_ends(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  std::string plain;
  plain.reserve(text.size());
  for (auto end = text.find("\r\n"); end != std::string_view::npos; end = text.find("\r\n")) {
    plain += text.substr(0, end);
    text.remove_prefix(end + 1);
  }
  return plain += text;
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

/// The text with nothing left in it that a terminal would obey.
inline std::string printable(std::string_view text) {
  std::string safe;
  for (const unsigned char byte : text) {
    // U+0080 to U+009F are controls too.
    const bool wide = safe.ends_with('\xc2') && byte >= 0x80 && byte < 0xa0;
    if (wide) safe.pop_back();
    safe += wide || std::iscntrl(byte) != 0 ? '?' : static_cast<char>(byte);
  }
  return safe;
}

/// The word as a shell must be given it.
inline std::string shell_word(std::string_view word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("-_./,:=+@%").find(c) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string(R"('\'')") : std::string(1, c);
  return quoted + "'";
}

/// The start of a user's text, in quotes, for an error message.
inline std::string excerpt(std::string_view text) {
  constexpr unsigned char continuation_mask = 0xc0;
  constexpr unsigned char continuation = 0x80;
  std::size_t length = std::min<std::size_t>(text.size(), 40);
  while (length > 0 && length < text.size() && (text[length] & continuation_mask) == continuation) {
    --length;  // Do not cut a UTF-8 character in two.
  }
  return '"' + printable(text.substr(0, length)) + (length < text.size() ? "...\"" : "\"");
}

}  // namespace boardbench
