#include "workloads/command/lines.hpp"

#include <algorithm>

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
  read(std::string_view(pending_).substr(0, length));
  pending_.erase(0, length);
}

}  // namespace boardbench::command
