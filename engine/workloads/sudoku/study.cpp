#include "workloads/sudoku/study.hpp"

#include <fmt/format.h>

#include "exec/threads/function_tasks.hpp"
#include "workloads/sudoku/search/instances.hpp"
#include "workloads/sudoku/shapes.hpp"
#include "workloads/sudoku/text/format.hpp"

namespace boardbench::sudoku {
namespace {

std::unique_ptr<TaskList> generation(const Study& study) {
  GeneratedPuzzles* set = study.generated.get();
  if (set->made == study.puzzles) return nullptr;
  set->made = 0;
  set->puzzles.resize(study.puzzles);
  const auto generate = [set, &search = study.search](std::uint64_t index,
                                                      const std::stop_token& stop) {
    auto puzzle = make_instance(search.shape, set->percent_given, search.seed, index, stop);
    if (!puzzle) return std::optional<Tally>();
    set->puzzles[index] = std::move(*puzzle);
    ++set->made;
    return std::optional(Tally{});
  };
  return std::make_unique<exec::FunctionTasks>(study.puzzles, [generate](Isa) { return generate; });
}

Preparation preparation_of(const Study& study, const Job& job) {
  return {.tasks = [&study] { return generation(study); },
          .file = [&job] { return fmt::format("puzzles/job-{}.txt", job.number); },
          .text =
              [&study] {
                std::string text;
                for (const Puzzle& puzzle : *study.search.puzzles) text += as_puzzle(puzzle.givens);
                return text;
              }};
}

/// The puzzles, and what is asked of each. The seed, the strategy and its budget are no part of it.
std::string question_of(const Study& study) {
  const Search& search = study.search;
  std::string question = fmt::format("sudoku {}", search.shape.size());
  if (const Cell box = unusual_box(search.shape); !box.empty()) question += " box " + box.text();
  if (search.puzzles) question += ", " + study.instance;
  if (study.generated)
    question += fmt::format(", {} instance{}", study.puzzles, study.puzzles == 1 ? "" : "s");
  if (study.race) question += ", race";
  if (!study.race && search.restarts > 1) question += fmt::format(", {} restarts", search.restarts);
  if (search.count_solutions > 1)
    question += fmt::format(", up to {} solutions", search.count_solutions);
  return question;
}

Cell solutions_in(const Study& study, const Totals& totals) {
  return only_if(study.search.strategy->complete, totals.solutions);
}

}  // namespace

void Study::take(const PuzzleSet& set) {
  search.shape = set.shape;
  search.puzzles = set.from_file;
  instance = set.name;
  puzzles = set.count;
  if (!set.percent_given) return;
  generated = std::make_shared<GeneratedPuzzles>();
  generated->percent_given = *set.percent_given;
  search.puzzles = {generated, &generated->puzzles};
}

std::optional<int> Study::line_of(std::uint64_t puzzle) const {
  if (!search.puzzles || generated) return std::nullopt;
  return (*search.puzzles)[puzzle].line;
}

std::string Study::name_of_puzzle(std::uint64_t puzzle) const {
  const std::optional<int> line = line_of(puzzle);
  return line ? fmt::format("{} on line {}", puzzle, *line) : fmt::to_string(puzzle);
}

std::uint64_t Study::end_of_curves(std::uint64_t puzzle) const {
  if (!shares_out_curves || curves >= rows) return curves;
  const auto curves_before = [this](std::uint64_t restart) {
    return static_cast<std::uint64_t>((__uint128_t{std::min(restart, rows)} * curves + rows - 1) /
                                      rows);
  };
  const std::uint64_t first = puzzle * search.restarts;
  return first + curves_before(first + search.restarts) - curves_before(first);
}

void Study::describe(Job& job) const {
  const bool has_policy = search.policy != Policy::none;
  const Cell box = unusual_box(search.shape);
  job.size = search.shape.size();
  job.method = search.strategy->name;
  job.revision = search.strategy->revision;
  job.description = fmt::format("sudoku {} {}", *job.size, job.method);
  if (!box.empty()) job.description += fmt::format(" box {}", box.text());
  if (search.puzzles) job.description += ' ' + instance;
  if (has_policy) job.description += fmt::format(" {}", name_of(search.policy));
  job.question = question_of(*this);
  job.tries = race ? puzzles : all_restarts();
  if (!search.strategy->vectorised) job.fixed_axes = {{"isa", "scalar"}};
  if (generated) job.parts.preparation = preparation_of(*this, job);

  job.label_cells = {{"box", box},
                     {"instance", only_if(search.puzzles != nullptr, instance)},
                     {"policy", only_if(has_policy, name_of(search.policy))},
                     {"seed", search.seed}};
  job.method_options = method_options;
  job.job_cells = method_options + job.label_cells;
  job.job_cells += {{"fresh_seed", fresh_seed},
                    {"restarts", only_if(!race, search.restarts)},
                    {"max_steps", search.max_steps},
                    {"instance", instance},
                    {"puzzles", puzzles},
                    {"givens", generated ? Cell(generated->percent_given) : Cell()},
                    {"policy", name_of(search.policy)},
                    {"policy_steps", only_if(has_policy, search.policy_steps)},
                    {"race", race}};
}

Row Study::answer(const RunRecord& run) const {
  Row row{{"strategy", search.strategy->name},
          {"instance", instance},
          {"seed", search.seed},
          {"restarts", all_restarts()}};
  if (run.status != Status::ok) return row;
  const Totals totals = read_totals(run.tally);
  return row + Row{{"solved", totals.solved},
                   {"unsolvable", totals.unsolvable},
                   {"steps", totals.steps},
                   {"solutions", solutions_in(*this, totals)},
                   {"checksum", fmt::format("h{:016x}", totals.checksum)}};
}

Row Study::list_totals(const Totals& totals, std::uint64_t tries) const {
  return {{"solved", fmt::format("{}/{}", totals.solved, tries)},
          {"unsolvable", only_if(totals.unsolvable > 0, totals.unsolvable)},
          {"solutions", solutions_in(*this, totals)},
          {"mean_steps", totals.restarts > 0 ? Cell(totals.steps / totals.restarts) : Cell()}};
}

std::optional<std::string> find_invalid_grids(const Totals& totals) {
  if (totals.invalid == 0) return std::nullopt;
  return fmt::format("{} grids called solved failed verification", totals.invalid);
}

}  // namespace boardbench::sudoku
