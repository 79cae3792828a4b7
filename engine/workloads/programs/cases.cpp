#include "workloads/programs/cases.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "plan/values.hpp"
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

template <typename Numeric>
std::optional<Numeric> read_whole(std::string_view text) {
  Numeric value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return only_if(error == std::errc{} && end == text.data() + text.size(), value);
}

/// A number where that loses nothing of its spelling: `010` and `1.50` stay text.
Cell cell_of(const std::string& text) {
  const auto real = read_whole<double>(text);
  if (!real || !std::isfinite(*real)) return text;
  for (const Cell& number : {Cell(read_whole<Number>(text)), Cell(*real)}) {
    if (number.text() == text) return number;
  }
  return text;
}

/// The values of a range, or else the item itself: `../a.txt` is a word.
Words expand(const std::string& item, const std::string& label) {
  const std::size_t dots = item.find("..");
  if (dots == std::string::npos || !read_whole<double>(trimmed(item.substr(0, dots))))
    return {item};
  constexpr double largest = 1e12;  // A range of decimals keeps 12 digits.
  const bool is_whole = item.find_first_not_of("0123456789:xX ") == dots &&
                        item.find_first_not_of("0123456789:xX ", dots + 2) == std::string::npos;
  const Option range = is_whole ? Option{"param", Kind::numbers, "", "", 0, ~Number{0}}
                                : quantity("param", Kind::reals, "", "", -largest, largest);
  return items_in(plan::to_text(plan::parse_value(range, {item}, label)));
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

std::vector<std::optional<int>> sizes_of(const Values& values) {
  const auto sizes = values.given<Numbers>("size");
  if (!sizes) return {std::nullopt};
  return {sizes->begin(), sizes->end()};
}

/// Those that the program uses, and those that none does.
Params params_of(std::size_t program, std::size_t count, Params params, const Uses& uses,
                 JobSink& sink) {
  std::erase_if(params, [&](const Param& param) {
    for (std::size_t any = 0; any < count; ++any) {
      if (uses(any, param.name)) return !uses(program, param.name);
    }
    sink.warn(fmt::format("no program has {{{}}}, so all its values run the same", param.name));
    return false;
  });
  return params;
}

}  // namespace

Option param_option() {
  return {"param", Kind::named,
          "NAME=LIST: numbers, ranges or words to sweep, as values for {NAME}. Give it once for "
          "each name"};
}

Params read_params(const Values& values) {
  Params params;
  for (const std::string& text : values.given<Words>("param").value_or(Words{})) {
    Param param = read_param(text);
    if (std::ranges::count(params, param.name, &Param::name) > 0) {
      throw InputError("param: {} is given twice; put its values in one list", param.name);
    }
    if (std::ranges::count(placeholder_names({}), param.name) > 0) {
      throw InputError("param: {{{0}}} is built in; give its values with --{0}", param.name);
    }
    params.push_back(std::move(param));
  }
  return params;
}

Words placeholder_names(const Params& params) {
  Words names{"size", "threads", "seed"};
  for (const Param& param : params) names.push_back(param.name);
  return names;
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

Words program_texts(const Values& values, std::string_view workload) {
  const auto texts = values.given<Words>("run");
  if (!texts) throw InputError("{} needs --run, a program with its arguments", workload);
  if (const auto names = values.given<Words>("name"); names && names->size() != texts->size()) {
    throw InputError("name: there are {} for {} commands; give one for each, or none",
                     names->size(), texts->size());
  }
  return *texts;
}

void for_each_case(const Values& values, const Params& params, const Uses& uses, JobSink& sink,
                   const std::function<void(std::size_t program, const Case&)>& add_job) {
  const std::size_t count = values.get<Words>("run").size();
  for (const std::optional<int> size : sizes_of(values)) {
    for (std::size_t program = 0; program < count; ++program) {
      const bool is_seeded = uses(program, "seed");
      for (const Row& chosen : combinations_of(params_of(program, count, params, uses, sink))) {
        sink.for_each_copy(is_seeded ? Seeded::yes : Seeded::no, [&](const Copy& copy) {
          add_job(program, {size, chosen, only_if(is_seeded, copy.seed), copy.fresh_seed});
        });
      }
    }
  }
}

}  // namespace boardbench::programs
