#include "workloads/programs/cases.hpp"

#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "plan/patterns.hpp"
#include "plan/values.hpp"
#include "workloads/programs/answers.hpp"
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

std::vector<std::optional<int>> sizes_of(const Values& values) {
  const auto sizes = values.given<Numbers>("size");
  if (!sizes) return {std::nullopt};
  return {sizes->begin(), sizes->end()};
}

/// The params that `--question` names, in their own order.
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

/// Those that the program uses, those that none does, and those that change the question.
Params params_of(std::size_t program, std::size_t count, Params params, const Words& questions,
                 const Uses& uses, JobSink& sink) {
  std::erase_if(params, [&](const Param& param) {
    const bool is_question = std::ranges::count(questions, param.name) > 0;
    for (std::size_t any = 0; any < count; ++any) {
      if (uses(any, param.name)) return !is_question && !uses(program, param.name);
    }
    sink.warn(fmt::format("no program has {{{}}}, so all its values run the same", param.name));
    return false;
  });
  return params;
}

bool is_data_file(const Cell& value) {
  std::error_code absent;
  return std::filesystem::is_regular_file(value.text(), absent) &&
         access(value.text().c_str(), X_OK) != 0;
}

void hint_at_problems(const Params& params, const Words& questions, JobSink& sink) {
  for (const Param& param : params) {
    if (param.values.size() < 2 || std::ranges::count(questions, param.name) > 0) continue;
    if (!std::ranges::all_of(param.values, is_data_file)) continue;
    sink.warn(fmt::format(
        "the values of {} are all files, and are ranked against each other; if they are problems "
        "to solve, give them with --problems, and write {{problem}}",
        param.name));
  }
}

/// Without `--problems` there is one, whose name is empty. The block keeps the files that the
/// patterns gave, so that its manifest needs none of them to be there.
Words read_problems(Values& values, const Params& params, const Uses& uses, JobSink& sink) {
  const bool is_param = std::ranges::count(params, "problem", &Param::name) > 0;
  const auto patterns = values.given<Words>("problems");
  if (patterns && is_param) {
    throw InputError("param: {{problem}} has its values from --problems; choose another name");
  }
  const auto texts = values.get<Words>("run");
  for (std::size_t program = 0; program < texts.size(); ++program) {
    const bool reads_one = uses(program, "problem");
    if (reads_one && !patterns && !is_param) {
      throw InputError("run: {} has {{problem}}, so it needs --problems", excerpt(texts[program]));
    }
    if (reads_one || !patterns) continue;
    sink.warn(fmt::format("{} has no {{problem}}, so it runs the same for all problems",
                          excerpt(texts[program])));
  }
  if (!patterns) return {""};

  const Words problems = plan::find_files(*patterns, "problems");
  Words exact;
  std::ranges::transform(problems, std::back_inserter(exact), plan::as_pattern);
  values["problems"] = exact;
  return problems;
}

Answers answers_of(const Values& values, const Words& problems, const JobSink& sink) {
  const auto sources = values.given<Words>("answers");
  if (!sources) return {};
  if (!values.contains("problems"))
    throw InputError("answers: give --problems, which they are for");
  if (values.contains("expect")) {
    throw InputError("answers: they take the place of --expect; give one of the two");
  }
  Answers answers;
  for (const std::string& source : *sources) read_answers(sink.file(source), problems, answers);
  return answers;
}

}  // namespace

Option param_option() {
  return {"param", Kind::named,
          "NAME=LIST: numbers, ranges or words to sweep, as values for {NAME}. Give it once for "
          "each name"};
}

Options case_options() {
  return {
      param_option(),
      {"question", Kind::texts,
       "A param that changes the question, as a size does: its values are never ranked against "
       "each other"},
      {"problems", Kind::patterns,
       "Files to solve, as values for {problem}, by name or by a pattern such as 'cnf/*.cnf'. The "
       "programs are ranked on the whole set"},
      {"answers", Kind::files,
       "A CSV file of the right answers, with the columns `problem` and `answer`"},
  };
}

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

Words placeholder_names(const Params& params) {
  Words names{"size", "threads", "seed", "problem"};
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

Row Case::values() const {
  // A param may be called `problem` where there is no --problems.
  return Row{{"size", size}, {"seed", seed}, {"problem", problem}} + params;
}

Row Case::shared_values() const {
  Row shared = params + Row{{"size", size}};
  for (const std::string& name : question_params) shared.cells.erase(name);
  return shared;
}

void Case::label(Job& job) const {
  job.size = size;
  job.user_params = params;
  job.question_params = question_params;
  job.problem = problem;
  if (!problem.empty()) job.description += " on " + problem;
}

void check_problem(const std::string& problem) {
  if (problem.empty()) return;
  std::error_code absent;
  if (std::filesystem::is_directory(problem, absent)) {
    throw InputError("problems: {} is a folder; for the files in it, give {}", printable(problem),
                     shell_word((std::filesystem::path(problem) / "*").native()));
  }
  if (access(problem.c_str(), R_OK) != 0) {
    throw InputError("problems: cannot read {}: {}", printable(problem), std::strerror(errno));
  }
  if (!std::filesystem::is_regular_file(problem, absent)) {
    throw InputError("problems: {} is not a file that each run can read", printable(problem));
  }
}

void for_each_case(Values& values, const Params& params, const Uses& uses, JobSink& sink,
                   const std::function<void(std::size_t program, const Case&)>& add_job) {
  const Words questions = question_params(values, params);
  const Words problems = read_problems(values, params, uses, sink);
  const Answers answers = answers_of(values, problems, sink);
  if (!values.contains("problems")) hint_at_problems(params, questions, sink);

  const std::size_t count = values.get<Words>("run").size();
  std::vector<std::pair<std::size_t, Row>> variants;
  for (std::size_t program = 0; program < count; ++program) {
    const Params own = params_of(program, count, params, questions, uses, sink);
    for (const Row& chosen : combinations_of(own)) variants.emplace_back(program, chosen);
  }
  const auto add_variant = [&](std::size_t program, Case one) {
    const bool is_seeded = uses(program, "seed");
    sink.for_each_copy(is_seeded ? Seeded::yes : Seeded::no, [&](const Copy& copy) {
      one.seed = only_if(is_seeded, copy.seed);
      one.fresh_seed = copy.fresh_seed;
      add_job(program, one);
    });
  };
  // The variants take turns on each problem, so that even one round spreads drift over them all.
  for (const std::optional<int> size : sizes_of(values)) {
    for (const std::string& problem : problems) {
      const auto answer =
          answers.contains(problem) ? std::optional(answers.at(problem)) : std::nullopt;
      for (const auto& [program, chosen] : variants) {
        add_variant(program, {size, chosen, questions, problem, answer});
      }
    }
  }
}

}  // namespace boardbench::programs
