#include "workloads/programs/cases.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "core/error.hpp"
#include "core/text.hpp"
#include "plan/patterns.hpp"
#include "workloads/programs/answers.hpp"
#include "workloads/programs/placeholders.hpp"
#include "workloads/queens/kernels/published.hpp"
#include "workloads/queens/question.hpp"

namespace boardbench::programs {
namespace {

std::vector<std::optional<int>> sizes_of(const Values& values) {
  const auto sizes = values.given<Numbers>("size");
  if (!sizes) return {std::nullopt};
  return {sizes->begin(), sizes->end()};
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

bool expects_queens(const Case& one) { return lowered(one.expect.value_or("")) == "queens"; }

/// The planner adds the problem and the params of `--question` to it.
std::string question_of(const Case& one) {
  if (!one.expect) return "";
  if (expects_queens(one)) return queens::question_of(one.size.value_or(0));
  Row values = one.params + Row{{"size", one.size}};
  for (const std::string& name : one.question_params) values.cells.erase(name);
  return fmt::format("{}expecting {}", one.size ? fmt::format("size {}, ", *one.size) : "",
                     fill_in(*one.expect, values));
}

}  // namespace

Options case_options() {
  return {
      {"param", Kind::named,
       "NAME=LIST: numbers, ranges or words to sweep, as values for {NAME}. Give it once for each "
       "name"},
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

Words placeholder_names(const Params& params) {
  Words names{"size", "threads", "seed", "problem"};
  for (const Param& param : params) names.push_back(param.name);
  return names;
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

std::optional<std::string> Case::right_answer(const Row& values) const {
  if (!expect) return answer;
  if (!expects_queens(*this)) return fill_in(*expect, values);
  if (const auto total = queens::published_total(size.value_or(0))) return std::to_string(*total);
  throw InputError("expect: queens needs a size that has a published count, from 1 to 27");
}

void Case::label(Job& job) const {
  job.size = size;
  job.question = question_of(*this);
  job.user_params = params;
  job.question_params = question_params;
  job.label_cells = {{"seed", seed}};
  job.job_cells = {
      {"seed", seed}, {"fresh_seed", only_if(seed.has_value(), fresh_seed)}, {"expect", expect}};
  if (problem.empty()) return;
  job.problem = problem;
  job.user_params += {{"problem", problem}};
  job.label_cells += {{"problem", problem}};
  job.description += " on " + problem;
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

  const auto expect = values.given<std::string>("expect");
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
        add_variant(program, {size, chosen, questions, problem, answer, expect});
      }
    }
  }
}

}  // namespace boardbench::programs
