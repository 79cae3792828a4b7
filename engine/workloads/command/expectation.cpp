#include "workloads/command/expectation.hpp"

#include <algorithm>
#include <cctype>

namespace boardbench::command {
namespace {

/// The bytes on each side of a number that tell whether it goes on: a point, and a digit.
constexpr std::size_t number_context = 2;

bool is_digit(char character) { return std::isdigit(static_cast<unsigned char>(character)) != 0; }

}  // namespace

Expectation::Expectation(Words spellings, bool is_number)
    : spellings_(std::move(spellings)),
      is_number_(is_number),
      window_(is_number ? number_context : 0, ' ') {}

Expectation Expectation::of_text(std::string text) { return {{std::move(text)}, false}; }

Expectation Expectation::of_number(std::uint64_t number) {
  Words spellings{std::to_string(number)};
  for (const char separator : {',', '_', '\''}) {
    std::string grouped = spellings.front();
    for (auto at = std::ssize(grouped) - 3; at > 0; at -= 3) grouped.insert(at, 1, separator);
    spellings.push_back(grouped);
  }
  return {spellings, true};
}

bool Expectation::stands_alone(std::size_t begin, std::size_t end) const {
  if (!is_number_) return true;
  if (begin < number_context || end + number_context > window_.size()) return false;
  const auto goes_on = [](char next, char beyond) {
    return is_digit(next) || (next == '.' && is_digit(beyond));
  };
  return !goes_on(window_[begin - 1], window_[begin - 2]) &&
         !goes_on(window_[end], window_[end + 1]);
}

void Expectation::hear(std::string_view piece) {
  if (met_) return;
  window_ += piece;
  for (const std::string& spelling : spellings_) {
    for (auto at = window_.find(spelling); !met_ && at != std::string::npos;
         at = window_.find(spelling, at + 1)) {
      met_ = stands_alone(at, at + spelling.size());
    }
  }
  const std::size_t kept = spellings_.back().size() + 2 * number_context;
  window_.erase(0, window_.size() - std::min(kept, window_.size()));
}

bool Expectation::is_met() {
  if (is_number_) hear(std::string(number_context, ' '));
  return met_;
}

}  // namespace boardbench::command
