#include "workloads/programs/params.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "plan/values.hpp"
#include "workloads/programs/numbers.hpp"
#include "workloads/programs/placeholders.hpp"

namespace boardbench::programs {
namespace {

constexpr std::size_t max_combinations = 10'000;

/// Splits at commas, but for `\,`. A comma may follow the last item.
Words items_in(std::string_view list) {
  Words items;
  bool goes_on = false;
  for (const std::string_view piece : split(list, ',')) {
    if (goes_on) items.back().back() = ',';
    (goes_on ? items.back() : items.emplace_back()) += piece;
    goes_on = piece.ends_with('\\');
  }
  for (std::string& item : items) item = std::string(trimmed(item));
  if (items.size() > 1 && items.back().empty()) items.pop_back();
  return items;
}

/// A number where that loses nothing of its spelling: `010` and `1.50` stay text.
Cell cell_of(const std::string& text) {
  const auto real = number_in<double>(text);
  if (!real || !std::isfinite(*real)) return text;
  for (const Cell& number : {Cell(number_in<Number>(text)), Cell(*real)}) {
    if (number.text() == text) return number;
  }
  return text;
}

/// The values of a range, or else the item itself: `../a.txt` is a word.
Words expand(const std::string& item, const std::string& label) {
  const std::size_t dots = item.find("..");
  if (dots == std::string::npos || !number_in<double>(trimmed(item.substr(0, dots)))) return {item};
  constexpr double largest = 1e12;  // A range of decimals keeps 12 digits.
  const bool is_whole = item.find_first_not_of("0123456789:xX ") == dots &&
                        item.find_first_not_of("0123456789:xX ", dots + 2) == std::string::npos;
  const Option range = is_whole ? Option{"param", Kind::numbers, "", "", 0, ~Number{0}}
                                : quantity("param", Kind::reals, "", "", -largest, largest);
  Words values = items_in(plan::to_text(plan::parse_value(range, {item}, label)));
  // As in a shell, 01..10 gives 01, 02 and so on.
  const std::string_view ends = std::string_view(item).substr(0, is_whole ? item.find(':') : 0);
  for (const std::string_view end : split(ends, '.')) {
    const std::size_t width = trimmed(end).starts_with('0') ? trimmed(end).size() : 0;
    for (std::string& value : values) value = fmt::format("{:0>{}}", value, width);
  }
  return values;
}

Param read_param(std::string_view text) {
  const std::size_t equals = text.find('=');
  Param param{std::string(trimmed(text.substr(0, equals))), {}};
  if (equals == std::string_view::npos || !is_identifier(param.name)) {
    throw InputError(
        "param: {} is not allowed; give NAME=LIST, with a name of letters, digits and _",
        excerpt(text));
  }
  const std::string label = "param " + param.name;
  std::set<std::string> seen;
  for (const std::string& item : items_in(text.substr(equals + 1))) {
    if (item.empty()) throw InputError("{}: a value is empty", label);
    for (const std::string& value : expand(item, label)) {
      if (seen.insert(value).second) param.values.push_back(cell_of(value));
    }
    if (seen.size() > max_combinations) {
      throw InputError("{}: a list may have at most {} values", label, max_combinations);
    }
  }
  return param;
}

}  // namespace

Params read_params(const Values& values) {
  Params params;
  for (const std::string& text : values.given<Words>("param").value_or(Words{})) {
    Param param = read_param(text);
    if (std::ranges::count(params, param.name, &Param::name) > 0) {
      throw InputError("param: {} is given twice; put its values in one list", param.name);
    }
    if (param.name == "size" || param.name == "threads" || param.name == "seed") {
      throw InputError("param: {{{0}}} is built in; give its values with --{0}", param.name);
    }
    params.push_back(std::move(param));
  }
  return params;
}

Words question_params(const Values& values, const Params& params) {
  std::set<std::string> named;
  for (const std::string& list : values.given<Words>("question").value_or(Words{})) {
    for (const std::string& name : items_in(list)) named.insert(name);
  }
  Words names;
  for (const Param& param : params) {
    if (named.erase(param.name) > 0) names.push_back(param.name);
  }
  for (const char* always_one : {"size", "problem"}) named.erase(always_one);
  if (named.empty()) return names;
  throw InputError("question: {} is not the name of a --param", excerpt(*named.begin()));
}

std::vector<Row> combinations_of(const Params& params) {
  std::vector<Row> rows(1);
  for (const Param& param : params) {
    if (rows.size() * param.values.size() > max_combinations) {
      throw InputError("param: the lists multiply out to more than {} combinations; shorten one",
                       max_combinations);
    }
    std::vector<Row> longer;
    for (const Row& row : rows) {
      for (const Cell& value : param.values) longer.push_back(row + Row{{param.name, value}});
    }
    rows = std::move(longer);
  }
  return rows;
}

}  // namespace boardbench::programs
