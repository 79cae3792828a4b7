#include "workloads/command/numbers.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "core/text.hpp"

namespace boardbench::command {
namespace {

template <typename Numeric>
Cell read_as(std::string_view text) {
  Numeric value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool is_whole_text = error == std::errc{} && end == text.data() + text.size();
  return only_if(is_whole_text && std::isfinite(value), value);
}

Cell read_plain(std::string_view text) {
  const Cell whole = read_as<std::uint64_t>(text);
  return whole.empty() ? read_as<double>(text) : whole;
}

}  // namespace

std::string grouped(std::string digits, std::string_view separator) {
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, separator);
  return digits;
}

std::string ungrouped(std::string_view text, std::string_view separator) {
  constexpr std::size_t longest = 200;
  const std::string_view whole = separator == "." ? text : text.substr(0, text.find('.'));
  std::string digits;
  std::ranges::copy_if(whole.substr(0, longest), std::back_inserter(digits), is_digit);
  const bool is_grouped = !digits.starts_with('0') && grouped(digits, separator) == whole;
  return is_grouped ? digits.append(text.substr(whole.size())) : std::string(text);
}

Cell read_number(std::string_view text) {
  const std::string sign = text.starts_with('-') ? "-" : "";
  if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
  for (const std::string_view separator : thousands_separators) {
    if (Cell number = read_plain(sign + ungrouped(text, separator)); !number.empty()) return number;
  }
  return {};
}

bool spells(std::string_view text, std::string_view number) {
  if (text == number || ungrouped(text, ".") == number) return true;
  const Cell one = read_number(text);
  const Cell other = read_number(number);
  if (one.empty() || other.empty()) return false;
  if (one.value.index() == other.value.index() && one != other) return false;
  // From here on, a double stands for more than one whole number.
  constexpr double inexact = 0x1p53;
  const auto* real = std::get_if<double>(&one.value);
  return one.number() == other.number() && (real == nullptr || std::abs(*real) < inexact);
}

}  // namespace boardbench::command
