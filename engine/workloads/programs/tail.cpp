#include "workloads/programs/tail.hpp"

#include <fmt/ranges.h>

#include <span>

#include "core/text.hpp"

namespace boardbench::programs {
namespace {

constexpr std::size_t bytes_kept = 1024;
constexpr std::size_t lines_shown = 3;
constexpr std::size_t bytes_shown = 240;

std::string_view last_bytes(std::string_view text, std::size_t most) {
  return text.substr(text.size() - std::min(text.size(), most));
}

}  // namespace

void Tail::add(std::string_view piece) {
  bytes_ += last_bytes(piece, bytes_kept);
  bytes_.erase(0, bytes_.size() - last_bytes(bytes_, bytes_kept).size());
}

std::string Tail::last_lines() const {
  std::vector<std::string_view> lines;
  for (const std::string_view line : split(bytes_, '\n')) {
    if (const auto words = trimmed(line, " \t\r"); !words.empty()) lines.push_back(words);
  }
  const auto shown = std::span(lines).last(std::min(lines.size(), lines_shown));
  const std::string text = fmt::to_string(fmt::join(shown, "\n"));
  if (text.size() <= bytes_shown) return printable(text);
  // The cut may have split a character, whose other bytes are then stray.
  std::string_view rest = last_bytes(text, bytes_shown);
  for (int stray = 0; stray < 3 && take_character(rest) == replacement_character;) ++stray;
  return "..." + printable(rest);
}

}  // namespace boardbench::programs
