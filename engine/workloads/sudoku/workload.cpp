#include "workloads/sudoku/workload.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.hpp"
#include "workloads/sudoku/job.hpp"
#include "workloads/sudoku/shapes.hpp"
#include "workloads/sudoku/tables.hpp"

namespace boardbench::sudoku {
namespace {

constexpr Number max_restarts = 1'000'000'000'000;
constexpr Number max_steps = 1'000'000'000'000'000'000;

constexpr const char* examples = R"(
  boardbench sudoku --show 1
  boardbench sudoku --strategy scan --restarts 1000000 --one-line > grids.txt
  boardbench sudoku --puzzles hard.txt --out results/hard
  boardbench sudoku --puzzles hard.txt --strategy exact --count-solutions 2
  boardbench sudoku --puzzles hard.txt --show --format csv > graded.csv
  boardbench sudoku --strategy climb --givens 35 --restarts 100 --max-steps 200000
  boardbench sudoku --strategy anneal --temperature 0.4..1:0.2 --repeat 10
  boardbench sudoku --size 25 --givens 45 --race --threads 1,2 --repeat 20)";

Options options() {
  using enum Kind;
  Options rows{
      {"size", numbers, "Grid sizes, not prime (default: 9, or those in the puzzle files)", "",
       min_size, max_size},
      box_option(),
      choice("strategy", "Searches (default: climb; tabu with givens; exact to count)", "",
             names_in(strategies())),
      {"restarts", number, "Restarts of each puzzle (default: 1000, or 1 with givens or to count)",
       "", 1, max_restarts},
      seed_option("Seeds of all randomness (default: a fresh one, printed and recorded)"),
      {"max-steps", numbers, "Steps before a restart gives up (default: by strategy and size)", "",
       1, max_steps},
      {"count-solutions", numbers,
       "exact: count each puzzle's solutions up to this many (default: 1)", "", 1, max_restarts},
      {"rows", number, "Record only the first restarts (default: all)", "", 0, max_restarts},
      {"curves", number, "Restarts that also record their score at each step, over all puzzles",
       "100", 0, max_restarts},
      {"puzzles", files, "Puzzle files to solve; - is standard input"},
      {"givens", numbers, "Generate puzzles with these percentages given", "", 0, 100},
      {"instances", number, "Puzzles to generate for each percentage", "20", 1, 1'000'000},
      choice("policy", "When a search starts afresh within one restart", "none",
             {policy_names.begin(), policy_names.end()}),
      {"policy-steps", numbers,
       "Steps before a policy starts afresh (default: by strategy and size)", "", 1, max_steps},
      {"race", flag, "Let all threads search the same puzzle until the first solves it"},
      show_option("Print the grids, or the first K, in place of the table"),
      on_terminal({"one-line", flag, "Show each grid on one line, and nothing else"}),
  };
  const Parameters defaults;
  for (const Parameter& parameter : parameters()) {
    rows.push_back(quantity(std::string(parameter.name), reals,
                            fmt::format("{}: {}", parameter.strategy, parameter.help),
                            fmt::to_string(defaults.*parameter.value), parameter.min,
                            parameter.max));
  }
  return rows;
}

void check_combination(const Study& study) {
  const Search& search = study.search;
  const Strategy& strategy = *search.strategy;
  if (strategy.only_size != 0 && strategy.only_size != search.shape.size()) {
    throw InputError("strategy {} cannot run at size {}: it has only size {}", strategy.name,
                     search.shape.size(), strategy.only_size);
  }
  if (search.puzzles && !strategy.takes_givens) {
    throw InputError("strategy {} cannot take givens or puzzles: it only fills empty grids",
                     strategy.name);
  }
  if (search.policy != Policy::none && !strategy.takes_policy) {
    throw InputError("strategy {} cannot follow policy {}", strategy.name, name_of(search.policy));
  }
  if (study.race && !strategy.can_race) {
    throw InputError("--race cannot be used with strategy {}, which runs many walkers on a thread",
                     strategy.name);
  }
  if (search.restarts > max_restarts / study.puzzles) {
    throw InputError("restarts: {} for each of {} puzzles pass the limit of {} for a job",
                     search.restarts, study.puzzles, max_restarts);
  }
}

/// Multiplies a block's lists out. Each step fixes one more part of a study, and calls the next.
class JobMaker {
 public:
  JobMaker(const Values& values, JobSink& sink) : values_(values), sink_(sink) {}

  /// Each seed draws its own instances.
  void vary_copy(const PuzzleSet& set) const {
    sink_.for_each_copy(Seeded::yes, [&](const Copy& copy) {
      Study study;
      study.take(set);
      study.race = values_.is_on("race");
      study.fresh_seed = copy.fresh_seed;
      study.curves = values_.get<Number>("curves");
      study.shares_out_curves = sink_.planned_in_format() >= 3;
      study.search.seed = copy.seed;
      study.search.restarts =
          std::min(values_.get<Number>("restarts"), max_restarts / copy.workers + 1) * copy.workers;
      vary_method(study);
    });
  }

 private:
  void vary_method(Study study) const {
    for (const std::string& strategy : values_.get<Words>("strategy")) {
      for (const std::string& policy : values_.get<Words>("policy")) {
        study.search.strategy = find_strategy(strategy);
        study.search.policy =
            static_cast<Policy>(std::ranges::find(policy_names, policy) - policy_names.begin());
        check_combination(study);
        vary_budgets(study);
      }
    }
  }

  void vary_budgets(Study study) const {
    Search& search = study.search;
    const auto budgets = values_.given<Numbers>("max-steps");
    const auto units =
        search.policy != Policy::none ? values_.given<Numbers>("policy-steps") : std::nullopt;
    const Number budget =
        default_max_steps(*search.strategy, search.shape, search.puzzles != nullptr);
    const Number unit = default_policy_steps(*search.strategy, search.shape);
    for (const Number steps : budgets.value_or(Numbers{budget})) {
      for (const Number policy_steps : units.value_or(Numbers{unit})) {
        search.max_steps = steps;
        search.policy_steps = policy_steps;
        study.method_options = {{"max_steps", only_if(budgets.has_value(), steps)},
                                {"policy_steps", only_if(units.has_value(), policy_steps)}};
        vary_count(study);
      }
    }
  }

  void vary_count(Study study) const {
    if (!study.search.strategy->complete) return vary_parameters(study, parameters());
    for (const Number limit : values_.given<Numbers>("count-solutions").value_or(Numbers{1})) {
      study.search.count_solutions = limit;
      study.method_options += {{"count_solutions", limit}};
      vary_parameters(study, parameters());
    }
  }

  /// The parameters of other strategies make no further jobs.
  void vary_parameters(Study study, std::span<const Parameter> left) const {
    if (left.empty()) return add(std::move(study));
    const Parameter& parameter = left.front();
    if (parameter.strategy != study.search.strategy->name) {
      return vary_parameters(study, left.subspan(1));
    }
    for (const double value : values_.get<Reals>(parameter.name)) {
      study.search.parameters.*parameter.value = value;
      study.method_options += {{column_of(parameter), value}};
      vary_parameters(study, left.subspan(1));
    }
  }

  void add(Study study) const {
    study.rows =
        std::min(values_.given<Number>("rows").value_or(max_restarts), study.all_restarts());
    sink_.add(study.race ? make_race(study) : make_restarts(study));
  }

  const Values& values_;
  JobSink& sink_;
};

void fill_defaults(Values& values, std::optional<Shape> box) {
  const bool has_givens = values.contains("puzzles") || values.contains("givens");
  const bool counts = values.contains("count-solutions");
  values.try_emplace("strategy", Words{counts ? "exact" : has_givens ? "tabu" : "climb"});
  values.try_emplace("restarts", Number{has_givens || counts || values.is_on("race") ? 1U : 1000U});
  if (!values.contains("puzzles") || values.contains("givens")) {
    values.try_emplace("size", default_sizes(box));
  }
  const auto is_complete = [](const std::string& name) { return find_strategy(name)->complete; };
  if (counts && std::ranges::none_of(values.get<Words>("strategy"), is_complete)) {
    throw InputError(
        "count-solutions needs strategy exact: a local search ends at its first solution");
  }
}

void warn_of_idle_options(const Values& values, JobSink& sink) {
  if (values.get<Words>("policy") == Words{"none"})
    sink.warn_if_set("policy-steps", "--policy fixed or luby");
  if (!values.contains("givens")) sink.warn_if_set("instances", "puzzles generated by --givens");
  for (const Parameter& parameter : parameters()) {
    if (std::ranges::count(values.get<Words>("strategy"), parameter.strategy) > 0) continue;
    sink.warn_if_set(parameter.name, fmt::format("--strategy {}", parameter.strategy));
  }
  if (values.is_on("race") && values.get<Number>("restarts") != 1) {
    sink.warn(
        "restarts does not apply to a race, which has one walker for each thread; use repeat");
  }
}

void add_jobs(Values& values, JobSink& sink) {
  if (values.is_on("race") && sink.is_shard())
    throw InputError("--race cannot be used with --shard");
  if (values.is_on("race") && values.is_on("weak")) {
    throw InputError(
        "--weak cannot be used with --race, which has a walker for each thread anyway");
  }
  const std::optional<Shape> box = read_box(values);
  fill_defaults(values, box);
  warn_of_idle_options(values, sink);
  for (const PuzzleSet& set : puzzle_sets(values, box, sink)) JobMaker(values, sink).vary_copy(set);
}

}  // namespace

const Workload& workload() {
  static const Workload sudoku{
      .name = "sudoku",
      .summary = "Run restarts of a Sudoku search",
      .examples = examples,
      .options = options(),
      .add_jobs = add_jobs,
      .idle_options = {"device", "no-pin"},
      .method_noun = "strategy",
      .methods = methods_in(strategies()),
      .job_columns = job_columns(),
      .run_columns = run_columns(),
      .listed_columns = listed_columns(),
      .tables = {&restarts_table(), &curves_table(), &races_table()},
  };
  return sudoku;
}

}  // namespace boardbench::sudoku
