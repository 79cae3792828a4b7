#include "workloads/command/only_number.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

#include "core/text.hpp"
#include "workloads/command/pattern.hpp"
#include "workloads/programs/numbers.hpp"

namespace boardbench::command {
namespace {

using programs::canonical;
using programs::is_digit;
using programs::whole_numbers_in;

constexpr std::size_t recent_bytes = 16 << 10;
constexpr std::size_t enough_numbers = 5;  // Of which at least two differ, whatever is dropped.

/// A pattern for the text, in which its numbers and runs of spaces may vary.
std::string generalised(std::string_view text) {
  std::string pattern(text);
  RE2::GlobalReplace(&pattern, R"([][\\^$|?*+(){}])", R"(\\\0)");
  RE2::GlobalReplace(&pattern, R"(\.(\D|$))", R"(\\.\1)");
  RE2::GlobalReplace(&pattern, R"(\d+(?:[.,]\d+)+)", R"([\\d.,]+)");
  RE2::GlobalReplace(&pattern, R"(\d+)", R"(\\d+)");
  RE2::GlobalReplace(&pattern, R"(\s\s+|\t)", R"(\\s+)");
  return pattern;
}

/// The pattern that picks a number by the words before it in its line, or else by those after it.
std::string pattern_for(std::string_view before, std::string_view number, std::string_view after) {
  constexpr std::size_t longest_context = 40;
  const auto is_letter = [](unsigned char c) { return std::isalpha(c) != 0; };
  std::string pattern = "^";
  if (before.size() > longest_context) {
    pattern.clear();
    before.remove_prefix(
        std::min(before.find(' ', before.size() - longest_context), before.size()));
  }
  pattern += generalised(before);
  pattern += std::ranges::all_of(number, is_digit) ? R"((\d+))" : R"((-?\d(?:[^\s\w.]?_?\d)*))";
  if (std::ranges::any_of(before, is_letter)) return pattern;
  const std::size_t word_end = after.find(' ', after.find_first_not_of(' '));
  return pattern + generalised(after.substr(0, word_end)) + (word_end < after.size() ? "" : "$");
}

}  // namespace

OnlyNumber::OnlyNumber(const Row& given, bool asks_for_threads) {
  for (const auto& [name, value] : given.cells) {
    const std::string text = value.text();
    if (name == "threads" && !asks_for_threads) {
      unasked_threads_ = text;
      continue;
    }
    for (const std::string_view number : whole_numbers_in(text)) unseen_.insert(canonical(number));
  }
}

void OnlyNumber::read(std::string_view block) {
  recent_ += block;
  if (recent_.size() > recent_bytes) {
    const std::size_t cut = recent_.size() - recent_bytes;
    const std::size_t line_end = recent_.find('\n', cut);
    recent_.erase(0, line_end < recent_.size() - 1 ? line_end + 1 : cut);
  }
  if (left_.size() >= enough_numbers) return;
  for (const std::string_view spelt : whole_numbers_in(block)) {
    const std::string number = canonical(spelt);
    if (unseen_.extract(number)) {
      dropped_.insert(number);
    } else if (left_.count(number) < 2 && left_.size() < enough_numbers) {
      left_.insert(number);
    }
  }
}

std::set<std::string> OnlyNumber::candidates() const {
  if (left_.empty()) return dropped_;
  std::set<std::string> numbers(left_.begin(), left_.end());
  if (numbers.size() > 1 && left_.count(unasked_threads_) == 1) numbers.erase(unasked_threads_);
  return numbers;
}

Words OnlyNumber::suggestions(const std::string& expected) const {
  constexpr std::size_t most_tried = 50;
  constexpr std::size_t most_shown = 3;
  const std::string text = as_utf8(recent_);
  const std::vector<std::string_view> numbers = whole_numbers_in(text);
  // The expected number comes first, unless it is a time or a value that the program was given.
  std::multimap<std::tuple<bool, bool, bool>, std::string> ordered;
  for (std::string_view number : std::span(numbers).last(std::min(numbers.size(), most_tried))) {
    while (!is_digit(number.back()) && number.size() > 1) number.remove_suffix(1);
    std::string_view before = std::string_view(text).substr(0, number.data() - text.data());
    before.remove_prefix(before.rfind('\n') + 1);
    std::string_view after(number.end(), text.data() + text.size());
    after = after.substr(0, after.find('\n'));

    const std::string pattern = pattern_for(before, number, after);
    Pattern trial(pattern, {}, "answer");
    trial.read(text);
    if (trial.last_value() != number) continue;
    const bool is_time = RE2::PartialMatch(after, R"(^ ?(?:[mun]?s|(?:milli)?sec(?:ond)?s?)\b)");
    const std::string value = canonical(number);
    ordered.emplace(std::tuple(is_time, dropped_.contains(value), value != expected),
                    fmt::format("--answer {} picks {}", shell_word(pattern), number));
  }
  Words shown;
  for (const auto& [order, advice] : ordered) {
    if (shown.size() < most_shown && std::ranges::count(shown, advice) == 0)
      shown.push_back(advice);
  }
  return shown;
}

}  // namespace boardbench::command
