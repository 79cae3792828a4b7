// Numbers as programs print them, such as 352,000 and 3.52e5.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/row.hpp"

namespace boardbench::programs {

inline bool is_digit(char character) { return character >= '0' && character <= '9'; }

/// Nothing unless the whole text is a plain number that fits the type, such as -35.
template <typename Numeric>
std::optional<Numeric> number_in(std::string_view text) {
  Numeric value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

/// One spelling for all that mean the same: 352,000 and 3.52e5 both give 352000. It is exact for
/// any number of digits. A single point is a decimal one. Text that is no number stays as it is.
std::string canonical(std::string_view text);

/// Whether the text is the expected value. Where 14200 is expected, 14.200 is that too.
bool spells(std::string_view text, std::string_view expected);

/// Empty unless the whole text is one finite number.
Cell read_number(std::string_view text);

/// Whether the text is one whole number, such as -35 or 14,200.
bool is_whole_number(std::string_view text);

/// The whole numbers in a text, each with its sign and any letters that follow it, as in 92ms.
/// 1,352,000 is one number, and 8,92 is two. There is none in 0.92 or x86.
std::vector<std::string_view> whole_numbers_in(std::string_view text);

}  // namespace boardbench::programs
