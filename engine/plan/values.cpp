#include "plan/values.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "plan/options.hpp"

namespace boardbench::plan {
namespace {

constexpr std::size_t max_list_length = 10'000;

/// Decimal only, and the whole text: `010` is ten, and `-1` or `8.5` is no whole number.
template <typename Numeric>
std::optional<Numeric> parse_exactly(std::string_view text) {
  Numeric value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

/// The next value of a range; nothing if it would overflow.
std::optional<Number> advance(Number value, Number step, bool geometric) {
  const bool overflow = geometric ? __builtin_mul_overflow(value, step, &value)
                                  : __builtin_add_overflow(value, step, &value);
  return overflow ? std::nullopt : std::optional(value);
}

/// Rounded, so that 0.1 and 0.2 make 0.3.
std::optional<double> advance(double value, double step, bool geometric) {
  return parse_exactly<double>(fmt::format("{:.12g}", geometric ? value * step : value + step));
}

class Reader {
 public:
  Reader(const Option& option, std::string_view label, Number meaning_of_name)
      : option_(option), label_(label), meaning_of_name_(meaning_of_name) {}

  [[noreturn]] void refuse(std::string_view text) const {
    throw InputError("{}: {} is not allowed; give {}", label_, excerpt(text), allowed(option_));
  }

  [[nodiscard]] bool is_name(std::string_view text) const {
    return std::ranges::count(option_.names, lowered(trimmed(text))) > 0;
  }

  template <typename Numeric>
  [[nodiscard]] Numeric one(std::string_view text) const {
    const auto value = parse_exactly<Numeric>(trimmed(text));
    if constexpr (std::is_integral_v<Numeric>) {
      if (is_name(text)) return meaning_of_name_;
      if (value && *value >= option_.min && *value <= option_.max) return *value;
    } else if (value && *value >= option_.real_min && *value <= option_.real_max) {
      return *value;
    }
    refuse(text);
  }

  template <typename Numeric>
  [[nodiscard]] std::vector<Numeric> list(std::string_view text) const {
    std::vector<Numeric> values;
    for (const std::string_view item : items(text)) {
      if (item.find("..") == std::string_view::npos) {
        add(one<Numeric>(item), values);
      } else {
        add_range(item, values);
      }
    }
    return values;
  }

  [[nodiscard]] Words names(std::string_view text) const {
    Words list;
    for (const std::string_view item : items(text)) {
      std::string name = lowered(trimmed(item));
      std::ranges::replace_if(
          name, [](char c) { return c == '_' || c == ' '; }, '-');
      const std::size_t colon = name.find(':');
      const bool numbered =
          colon != std::string::npos && parse_exactly<std::uint16_t>(name.substr(colon + 1));
      const std::string listed = numbered ? name.substr(0, colon) + ":K" : name;
      if (std::ranges::count(option_.names, listed) == 0) refuse(item);
      if (std::ranges::count(list, name) == 0) list.push_back(name);
    }
    return list;
  }

 private:
  /// A comma may follow the last one.
  [[nodiscard]] static std::vector<std::string_view> items(std::string_view text) {
    std::vector<std::string_view> pieces = split(text, ',');
    if (pieces.size() > 1 && trimmed(pieces.back()).empty()) pieces.pop_back();
    return pieces;
  }

  /// FIRST..LAST, FIRST..LAST:STEP or FIRST..LAST:xFACTOR.
  template <typename Numeric>
  void add_range(std::string_view item, std::vector<Numeric>& values) const {
    const auto dots = item.find("..");
    const auto colon = std::min(item.find(':', dots), item.size());
    const auto first = one<Numeric>(item.substr(0, dots));
    const auto last = one<Numeric>(item.substr(dots + 2, colon - dots - 2));
    const std::string stride = colon < item.size() ? lowered(trimmed(item.substr(colon + 1))) : "1";
    const bool geometric = stride.starts_with('x');
    const Numeric step = parse_exactly<Numeric>(stride.substr(geometric ? 1 : 0)).value_or(0);

    if (first > last) {
      throw InputError("{}: the range {} runs backwards; put the smaller number first", label_,
                       excerpt(item));
    }
    if (const bool advances = geometric ? step > 1 && first > 0 : step > 0; !advances) {
      throw InputError(
          "{}: the range {} never advances; give a step above 0, as in 8..20:2, or a factor above "
          "1 and a start above 0, as in 1..64:x2",
          label_, excerpt(item));
    }
    for (std::optional value = first; value && *value <= last;
         value = advance(*value, step, geometric)) {
      add(*value, values);
    }
  }

  template <typename Numeric>
  void add(Numeric value, std::vector<Numeric>& values) const {
    if (values.size() == max_list_length) {
      throw InputError("{}: a list may have at most {} values", label_, max_list_length);
    }
    values.push_back(value);
  }

  const Option& option_;
  std::string_view label_;
  Number meaning_of_name_;
};

Numbers each_once(Numbers list) {
  std::set<Number> seen;
  std::erase_if(list, [&](Number value) { return !seen.insert(value).second; });
  return list;
}

template <typename Item>
std::string format_value(const std::vector<Item>& list) {
  return fmt::format("{}", fmt::join(list, ","));
}

std::string format_value(const auto& scalar) { return fmt::format("{}", scalar); }

}  // namespace

Value parse_value(const Option& option, const Words& words, std::string_view label) {
  std::string text = format_value(words);
  constexpr Number any_machine = 1024;
  const Reader reader(option, label, any_machine);
  if (text.empty() || std::ranges::count(words, "") > 0) reader.refuse("");

  switch (option.kind) {
    case Kind::flag:
      if (text != "true" && text != "false") reader.refuse(text);
      return text == "true";
    case Kind::limit:
      return reader.is_name(text) ? option.max : reader.one<Number>(text);
    case Kind::number:
      if (reader.is_name(text)) return lowered(trimmed(text));
      return reader.one<Number>(text);
    case Kind::real:
      return reader.one<double>(text);
    case Kind::numbers:
      return reader.list<Number>(text);
    case Kind::seeds: {
      const Numbers seeds = each_once(reader.list<Number>(text));
      return seeds.size() == 1 ? Value(seeds.front()) : Value(seeds);
    }
    case Kind::reals:
      return reader.list<double>(text);
    case Kind::counts:
      std::ignore = reader.list<Number>(text);
      return lowered(trimmed(text, " \t,"));
    case Kind::names:
      return reader.names(text);
    case Kind::shard:
      if (!parse_shard(text)) reader.refuse(text);
      return to_text(*parse_shard(text));
    case Kind::text:
    case Kind::path:
      return text;
    case Kind::texts:
    case Kind::named:
    case Kind::files:
    case Kind::patterns:
      break;
  }
  return words;
}

Numbers expand_counts(const Option& option, std::string_view text, Number meaning) {
  const std::string label =
      fmt::format("{} (where {} is {})", option.name, option.names.front(), meaning);
  return each_once(Reader(option, label, std::min(meaning, option.max)).list<Number>(text));
}

std::optional<Shard> parse_shard(std::string_view text) {
  const auto parts = split(text, '/');
  if (parts.size() != 2) return std::nullopt;
  const auto index = parse_exactly<Number>(trimmed(parts[0]));
  const auto count = parse_exactly<Number>(trimmed(parts[1]));
  if (!index || !count || *index >= *count || *count > max_shards) return std::nullopt;
  return Shard{*index, *count};
}

std::string to_text(const Value& value) {
  return std::visit([](const auto& held) { return format_value(held); }, value);
}

std::string to_text(Shard shard) { return fmt::format("{}/{}", shard.index, shard.count); }

}  // namespace boardbench::plan
