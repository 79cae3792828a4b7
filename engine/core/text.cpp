#include "core/text.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

namespace boardbench {
namespace {

struct Character {
  std::string_view bytes;
  utf8proc_int32_t code = 0;  ///< Negative for a stray byte.

  [[nodiscard]] bool is_printable() const {
    return code >= 0 && utf8proc_category(code) != UTF8PROC_CATEGORY_CC;
  }
};

Character take(std::string_view& text) {
  utf8proc_int32_t code = 0;
  const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       std::ssize(text), &code);
  const Character first{text.substr(0, length > 0 ? length : 1), code};
  text.remove_prefix(first.bytes.size());
  return first;
}

/// As C and a shell's $'...' write it.
std::string escaped(std::string_view bytes) {
  if (bytes == "\n") return "\\n";
  if (bytes == "\r") return "\\r";
  if (bytes == "\t") return "\\t";
  std::string escapes;
  for (const unsigned char byte : bytes) escapes += fmt::format("\\x{:02x}", byte);
  return escapes;
}

}  // namespace

std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xef\xbb\xbf";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

std::string with_plain_line_ends(std::string_view text) {
  text = without_byte_order_mark(text);
  std::string plain;
  plain.reserve(text.size());
  for (auto end = text.find("\r\n"); end != std::string_view::npos; end = text.find("\r\n")) {
    plain += text.substr(0, end);
    text.remove_prefix(end + 1);
  }
  plain += text;
  return plain;
}

char32_t take_character(std::string_view& text) {
  const Character first = take(text);
  return first.code < 0 ? replacement_character : static_cast<char32_t>(first.code);
}

bool is_word_character(char32_t character) {
  const utf8proc_category_t kind = utf8proc_category(static_cast<utf8proc_int32_t>(character));
  return character == '_' || kind == UTF8PROC_CATEGORY_LU || kind == UTF8PROC_CATEGORY_LL ||
         kind == UTF8PROC_CATEGORY_MN || kind == UTF8PROC_CATEGORY_ND;
}

std::string as_utf8(std::string_view text) {
  std::string valid;
  while (!text.empty()) {
    const Character next = take(text);
    valid += next.code < 0 ? "\ufffd" : next.bytes;
  }
  return valid;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const Character next = take(text);
    safe += next.is_printable() ? std::string(next.bytes) : escaped(next.bytes);
  }
  return safe;
}

std::size_t width_of(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += utf8proc_charwidth(take(text).code);
  return width;
}

std::string_view cut_to_width(std::string_view text, std::size_t width) {
  std::size_t length = 0;
  std::size_t used = 0;
  for (std::string_view rest = text; !rest.empty(); length = text.size() - rest.size()) {
    used += utf8proc_charwidth(take(rest).code);
    if (used > width) break;
  }
  return text.substr(0, length);
}

std::string shell_word(std::string_view word) {
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("-_./,:=+@%").find(c) != std::string::npos;
  };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string quoted = "'";
  while (!word.empty()) {
    const Character next = take(word);
    if (!next.is_printable()) {
      quoted += "'$'" + escaped(next.bytes) + "''";
    } else {
      quoted += next.bytes == "'" ? R"('\'')" : next.bytes;
    }
  }
  return quoted + "'";
}

std::string excerpt(std::string_view text) {
  constexpr int most_characters = 40;
  std::string_view rest = text;
  for (int count = 0; count < most_characters && !rest.empty(); ++count) take(rest);
  text.remove_suffix(rest.size());
  return '"' + printable(text) + (rest.empty() ? "\"" : "...\"");
}

}  // namespace boardbench
