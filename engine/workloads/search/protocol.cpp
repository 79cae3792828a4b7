#include "workloads/search/protocol.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/random.hpp"
#include "core/text.hpp"
#include "workloads/programs/numbers.hpp"
#include "workloads/programs/placeholders.hpp"

namespace boardbench::search {
namespace {

using programs::number_in;

constexpr std::array<std::pair<std::string_view, Rule>, 3> rule_names{
    {{"sum", Rule::sum}, {"min", Rule::min}, {"max", Rule::max}}};
constexpr std::string_view shared_mark = ",shared";
constexpr std::string_view task_key = "task=";

/// Empty at the end of the line.
std::string_view take_word(std::string_view& rest) {
  const auto is_space = [](char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r';
  };
  const auto* begin = std::ranges::find_if_not(rest, is_space);
  const auto* end = std::find_if(begin, rest.end(), is_space);
  rest = {end, rest.end()};
  return {begin, end};
}

[[noreturn]] void refuse_first_line(std::string_view line, std::string_view why) {
  throw ProtocolError(fmt::format("began with {}, but {}", in_quotes(line), why));
}

std::uint64_t read_tasks(std::string_view word, std::string_view line) {
  constexpr std::string_view key = "tasks=";
  if (!word.starts_with(key)) {
    refuse_first_line(line, "its first line must be like \"tasks=100 solutions=sum\"");
  }
  const auto tasks = number_in<std::uint64_t>(word.substr(key.size()));
  if (tasks && *tasks <= max_tasks) return *tasks;
  refuse_first_line(line, "tasks must be a whole number from 0 to 10^15");
}

Result read_result(std::string_view word, std::string_view line) {
  const std::vector<std::string_view> parts = split(word, '=');
  const auto* rule =
      std::ranges::find(rule_names, parts.back(), [](auto row) { return row.first; });
  if (parts.size() != 2 || rule == rule_names.end()) {
    refuse_first_line(line, in_quotes(word) + " is not NAME=sum, NAME=min or NAME=max");
  }
  if (!programs::is_identifier(parts[0]) || parts[0] == "tasks") {
    refuse_first_line(line,
                      in_quotes(parts[0]) + " cannot name a result; use letters, digits and _");
  }
  return {std::string(parts[0]), rule->second};
}

void add_result(Declaration& declaration, std::string_view word, std::string_view line) {
  const bool is_shared = word.ends_with(shared_mark);
  if (is_shared) word.remove_suffix(shared_mark.size());
  const Result result = read_result(word, line);
  if (std::ranges::count(declaration.results, result.name, &Result::name) > 0) {
    refuse_first_line(line, result.name + " is named twice");
  }
  if (is_shared && declaration.shared) refuse_first_line(line, "only one result may be shared");
  if (is_shared && (result.rule == Rule::sum || result.measures_work())) {
    refuse_first_line(line, "only a min or a max may be shared, and not nodes");
  }
  if (is_shared) declaration.shared = declaration.results.size();
  declaration.results.push_back(result);
}

/// A word that is no number says more about the line than the count of its words does.
[[noreturn]] void refuse_values(std::string_view line, const Declaration& declaration) {
  std::string why = "a sum needs a number; write 0 in place of -";
  std::size_t values = 0;
  std::string_view rest = line;
  take_word(rest);
  for (std::string_view word; !(word = take_word(rest)).empty(); ++values) {
    if (word == "-" || number_in<std::int64_t>(word)) continue;
    throw ProtocolError(fmt::format(
        "wrote {}, but {} is no signed 64-bit integer (other output belongs on standard error)",
        in_quotes(line), in_quotes(word)));
  }
  if (const std::size_t wanted = declaration.results.size(); values != wanted) {
    why = fmt::format("that is too {} values: {}, where its first line declares {}",
                      values < wanted ? "few" : "many", values, wanted);
  }
  throw ProtocolError(fmt::format("wrote {}, but {}", in_quotes(line), why));
}

/// False unless the text is exactly one value for each result.
bool read_values(std::string_view text, const Declaration& declaration, Tally& values) {
  for (std::size_t index = 0; index < declaration.results.size(); ++index) {
    const Rule rule = declaration.results[index].rule;
    const std::string_view word = take_word(text);
    if (const auto value = number_in<std::int64_t>(word)) {
      values.offer(index, rule, *value);
    } else if (word != "-" || rule == Rule::sum) {
      return false;
    }
  }
  return take_word(text).empty();
}

}  // namespace

std::string Declaration::text() const {
  std::string line = fmt::format("tasks={}", tasks);
  for (std::size_t index = 0; index < results.size(); ++index) {
    const auto* rule =
        std::ranges::find(rule_names, results[index].rule, [](auto row) { return row.second; });
    line += fmt::format(" {}={}{}", results[index].name, rule->first,
                        shared == index ? shared_mark : "");
  }
  return line;
}

std::optional<std::int64_t> Declaration::value_in(const Tally& tally, std::size_t result) const {
  if (results[result].rule != Rule::sum || tally.overflows(result)) return tally.value(result);
  return tally.value(result).value_or(0);
}

Declaration read_declaration(std::string_view line) {
  std::string_view rest = without_byte_order_mark(line);
  Declaration declaration{read_tasks(take_word(rest), line), {}, {}};
  for (std::string_view word; !(word = take_word(rest)).empty();) {
    add_result(declaration, word, line);
  }
  if (declaration.results.empty() || declaration.results.size() > Tally::max_results) {
    refuse_first_line(line, fmt::format("it must name from 1 to {} results, such as solutions=sum",
                                        Tally::max_results));
  }
  return declaration;
}

Answer read_answer(std::string_view line, const Declaration& declaration) {
  std::string_view rest = line;
  const std::string_view word = take_word(rest);
  const auto task = word.starts_with(task_key)
                        ? number_in<std::uint64_t>(word.substr(task_key.size()))
                        : std::nullopt;
  if (!task) {
    throw ProtocolError(fmt::format(
        "wrote {}, but an answer starts with task=NUMBER (other output belongs on standard error)",
        in_quotes(line)));
  }
  Answer answer{*task, {}};
  if (!read_values(rest, declaration, answer.values)) refuse_values(line, declaration);
  return answer;
}

bool is_bare_answer(std::string_view line, const Declaration& declaration) {
  Tally values;
  return read_values(line, declaration, values);
}

std::uint64_t hash_of(std::uint64_t task, const Tally& answer, const Declaration& declaration) {
  std::uint64_t hash = task;
  for (std::size_t index = 0; index < declaration.results.size(); ++index) {
    if (declaration.results[index].measures_work()) continue;
    const std::optional<std::int64_t> value = answer.value(index);
    hash = mix(mix(hash, value ? 1 : 0), static_cast<std::uint64_t>(value.value_or(0)));
  }
  return hash;
}

std::string value_text(std::optional<std::int64_t> value) {
  return value ? fmt::to_string(*value) : "-";
}

std::string in_quotes(std::string_view line) {
  constexpr std::size_t most_columns = 200;
  const std::string text = printable(line.substr(0, 4 * most_columns));
  const std::string_view shown = cut_to_width(text, most_columns);
  return fmt::format("\"{}{}\"", shown, shown.size() < text.size() ? "..." : "");
}

}  // namespace boardbench::search
