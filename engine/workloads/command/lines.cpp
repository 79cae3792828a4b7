#include "workloads/command/lines.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace boardbench::command {
namespace {

constexpr std::size_t longest_line = 1 << 20;
constexpr std::size_t longest_word = 1 << 10;

std::size_t length_before_last_word(std::string_view line) {
  const auto last = line.rbegin();
  const auto gap =
      std::find_if(last, last + longest_word, [](unsigned char c) { return c <= ' '; });
  return line.rend() - gap;
}

/// The length of the escape sequence that starts the text, as ECMA-48 defines them.
std::size_t escape_length(std::string_view text) {
  if (text.starts_with("\x1b]")) {  // A title or a link. A bell ends it, or another sequence.
    const std::size_t end = std::min(text.find_first_of("\a\x1b\n", 1), text.size());
    return text.substr(end).starts_with('\a') ? end + 1 : end;
  }
  const bool has_parameters = text.starts_with("\x1b[");
  const auto is_inside = [&](char c) { return c >= ' ' && c <= (has_parameters ? '?' : '/'); };
  const auto* last =
      std::find_if_not(text.begin() + (has_parameters ? 2 : 1), text.end(), is_inside);
  return last - text.begin() + (last != text.end() && *last >= '0' && *last <= '~' ? 1 : 0);
}

std::string without_escapes(std::string_view text) {
  std::string plain;
  for (auto at = text.find('\x1b'); at != std::string_view::npos; at = text.find('\x1b')) {
    plain += text.substr(0, at);
    text.remove_prefix(at + escape_length(text.substr(at)));
  }
  return plain += text;
}

bool is_ascii(std::string_view text) {
  unsigned char bits = 0;
  for (const unsigned char byte : text) bits |= byte;
  return bits < 0x80;
}

}  // namespace

void Lines::add(std::string_view piece, const Reader& read) {
  const std::size_t held = pending_.size();
  pending_ += piece;
  std::replace(pending_.begin() + held, pending_.end(), '\r', '\n');
  const std::size_t last_break = std::string_view(pending_).substr(held).rfind('\n');
  if (last_break == std::string_view::npos && pending_.size() <= longest_line) return;
  const std::size_t length = last_break != std::string_view::npos
                                 ? held + last_break + 1
                                 : length_before_last_word(pending_);
  std::string block = without_escapes(std::string_view(pending_).substr(0, length));
  if (!is_ascii(block)) block = as_utf8(block);
  read(block);
  pending_.erase(0, length);
}

}  // namespace boardbench::command
