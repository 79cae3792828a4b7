#include "workloads/programs/numbers.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "core/text.hpp"

namespace boardbench::programs {
namespace {

/// What may stand between thousands anywhere. The last two are no-break spaces.
constexpr std::array<std::string_view, 5> plain_separators{",", "_", "'", "\u00a0", "\u202f"};

bool is_letter(char character) { return std::isalpha(static_cast<unsigned char>(character)) != 0; }

std::string_view leading_digits(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_digit)};
}

/// The length of the digits that start the text, with any groups of three that follow them, each
/// after the separator. There must be one to three digits before the first, and no leading zero.
std::size_t grouped_length(std::string_view text, std::string_view separator) {
  std::size_t length = leading_digits(text).size();
  if (length == 0 || length > 3 || text.starts_with('0')) return length;
  while (text.substr(length).starts_with(separator) &&
         leading_digits(text.substr(length + separator.size())).size() == 3) {
    length += separator.size() + 3;
  }
  return length;
}

std::size_t grouped_length(std::string_view text) {
  std::size_t length = 0;
  for (const std::string_view separator : plain_separators) {
    length = std::max(length, grouped_length(text, separator));
  }
  return length;
}

std::string digits_in(std::string_view text) {
  std::string digits;
  std::ranges::copy_if(text, std::back_inserter(digits), is_digit);
  return digits;
}

/// Takes a sign off the text, if it starts with one. True for a minus.
bool take_sign(std::string_view& text) {
  const bool is_minus = text.starts_with('-');
  if (is_minus || text.starts_with('+')) text.remove_prefix(1);
  return is_minus;
}

/// Nothing unless the text is empty, or an exponent such as e-5.
std::optional<int> read_exponent(std::string_view text) {
  if (text.empty()) return 0;
  if (text.front() != 'e' && text.front() != 'E') return std::nullopt;
  text.remove_prefix(1);
  const int sign = take_sign(text) ? -1 : 1;
  if (text.empty() || text.size() > 3 || leading_digits(text) != text) return std::nullopt;
  return sign * std::stoi(std::string(text));
}

/// The digits with a decimal point at that place, which may lie outside them, and no needless zero.
std::string with_point(std::string digits, std::ptrdiff_t place) {
  if (place < 1) digits.insert(0, 1 - std::exchange(place, 1), '0');
  digits.resize(std::max(std::ssize(digits), place), '0');
  digits.insert(place, ".");
  digits.erase(digits.find_last_not_of('0') + 1);
  digits.erase(0, std::min<std::size_t>(digits.find_first_not_of('0'), place - 1));
  if (digits.ends_with('.')) digits.pop_back();
  return digits;
}

std::optional<std::string> as_decimal(std::string_view text) {
  const bool is_minus = take_sign(text);
  std::size_t length = std::max(grouped_length(text), grouped_length(text, " "));
  if (std::ranges::count(text, '.') > 1) length = grouped_length(text, ".");
  const std::string whole = digits_in(text.substr(0, length));
  text.remove_prefix(length);
  std::string fraction;
  if (text.starts_with('.')) {
    fraction = leading_digits(text.substr(1));
    text.remove_prefix(1 + fraction.size());
  }
  const std::optional<int> exponent = read_exponent(text);
  if (!exponent || (whole.empty() && fraction.empty())) return std::nullopt;
  const std::string magnitude = with_point(whole + fraction, std::ssize(whole) + *exponent);
  return is_minus && magnitude != "0" ? "-" + magnitude : magnitude;
}

/// The length of the decimals and exponents that start the text, as in .5e-3 or a version's .2.1.
std::size_t decimals_length(std::string_view text) {
  std::size_t length = 0;
  for (const std::string_view mark : {".", ".", ".", "e-", "e+", "E-", "E+", "e", "E"}) {
    if (!text.substr(length).starts_with(mark)) continue;
    const std::size_t digits = leading_digits(text.substr(length + mark.size())).size();
    if (digits > 0) length += mark.size() + digits;
  }
  return length;
}

}  // namespace

std::string canonical(std::string_view text) {
  return as_decimal(text).value_or(std::string(text));
}

bool spells(std::string_view text, std::string_view expected) {
  return canonical(text) == canonical(expected) ||
         (grouped_length(text, ".") == text.size() && digits_in(text) == canonical(expected));
}

Cell read_number(std::string_view text) {
  const std::string decimal = as_decimal(text).value_or("");
  if (const auto whole = number_in<std::uint64_t>(decimal)) return *whole;
  if (const auto negative = number_in<std::int64_t>(decimal)) return *negative;
  return number_in<double>(decimal);
}

bool is_whole_number(std::string_view text) {
  take_sign(text);
  const bool is_padded = text.size() > 1 && text.starts_with('0');  // Such as a string of bits.
  return !text.empty() && !is_padded && grouped_length(text) == text.size();
}

std::vector<std::string_view> whole_numbers_in(std::string_view text) {
  const auto is_in_word = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
  std::vector<std::string_view> numbers;
  for (const auto* at = text.begin();
       (at = std::find_if(at, text.end(), is_digit)) != text.end();) {
    const auto before = [&](int back) { return at - text.begin() >= back ? at[-back] : ' '; };
    const bool is_minus = before(1) == '-' && !is_in_word(before(2));
    const bool is_decimal = before(1) == '.' && !is_letter(before(2)) && before(2) != '.';
    const auto* digits_end = at + grouped_length({at, text.end()});
    const std::size_t decimals = decimals_length({digits_end, text.end()});
    const auto* end = std::find_if_not(digits_end + decimals, text.end(), is_in_word);
    if (!is_in_word(before(1)) && !is_decimal && decimals == 0) {
      numbers.emplace_back(is_minus ? at - 1 : at, end);
    }
    at = end;
  }
  return numbers;
}

}  // namespace boardbench::programs
