#include <algorithm>

#include "core/error.hpp"
#include "sweep/plan/blocks.hpp"

namespace boardbench::sweep {
namespace {

constexpr Number max_generated_cells = 100'000'000;

using Visit = std::function<void(const SudokuWork&)>;

void fill_defaults(Values& values, std::uint64_t fresh_seed) {
  const bool has_givens = values.contains("puzzles") || values.contains("givens");
  values.try_emplace("seed", fresh_seed);
  values.try_emplace("strategy", Words{has_givens ? "tabu" : "climb"});
  values.try_emplace("restarts", Number{has_givens || values.is_on("race") ? 1U : 1000U});
  if (!values.contains("puzzles") || values.contains("givens")) {
    values.try_emplace("size", Numbers{9});
  }
}

sudoku::Shape shape_for(Number size) {
  if (const auto shape = sudoku::shape_of(static_cast<int>(size))) return *shape;
  throw InputError("size: {} is prime, so it has no box shape; give a size such as {} or {}", size,
                   size - 1, size + 1);
}

/// A list of sizes picks among those in the file.
void visit_file(const PuzzleFile& file, const std::optional<Numbers>& sizes, SudokuWork work,
                BlockContext& context, const Visit& visit) {
  bool any = false;
  for (const auto& [size, puzzles] : file.by_size) {
    if (sizes && std::ranges::count(*sizes, static_cast<Number>(size)) == 0) {
      context.warnings.insert(fmt::format(
          "{}: puzzles of size {} are left out, since size does not list it", file.source, size));
      continue;
    }
    work.job.shape = shape_for(size);
    work.job.puzzles = puzzles;
    work.puzzles = puzzles->size();
    work.instance = file.name;
    visit(work);
    any = true;
  }
  if (!any) {
    throw InputError("size: {} holds puzzles of size {}, not {}", file.source,
                     file.by_size.begin()->first, to_text(sizes.value()));
  }
}

void visit_percentages(const Values& values, SudokuWork work, const Visit& visit) {
  work.puzzles = values.get<Number>("instances");
  if (work.puzzles * work.job.shape.cells() > max_generated_cells) {
    throw InputError("instances: {} of size {} pass the limit of {} cells for a percentage",
                     work.puzzles, work.job.shape.size(), max_generated_cells);
  }
  for (const Number percent : values.get<Numbers>("givens")) {
    work.givens = static_cast<int>(percent);
    work.instance = fmt::format("{}% given", percent);
    work.job.puzzles = work.generated = std::make_shared<std::vector<sudoku::Puzzle>>();
    visit(work);
  }
}

/// Visits `work` with each set of puzzles that the block names: files, percentages, or empty grids.
void visit_instances(const Values& values, SudokuWork work, BlockContext& context,
                     const Visit& visit) {
  const auto sources = values.given<Words>("puzzles");
  for (const std::string& source : sources.value_or(Words{})) {
    visit_file(*context.files.at(source), values.given<Numbers>("size"), work, context, visit);
  }
  if (sources && !values.contains("givens")) return;
  for (const Number size : values.get<Numbers>("size")) {
    work.job.shape = shape_for(size);
    if (values.contains("givens")) {
      visit_percentages(values, work, visit);
    } else {
      visit(work);
    }
  }
}

void check_combination(const SudokuWork& work) {
  const sudoku::Search& job = work.job;
  const sudoku::Strategy& strategy = *job.strategy;
  if (strategy.only_size != 0 && strategy.only_size != job.shape.size()) {
    throw InputError("strategy {} cannot run at size {}: it has only size {}", strategy.name,
                     job.shape.size(), strategy.only_size);
  }
  if (job.puzzles && !strategy.takes_givens) {
    throw InputError("strategy {} cannot take givens or puzzles: it only fills empty grids",
                     strategy.name);
  }
  if (job.policy != sudoku::Policy::none && !strategy.takes_policy) {
    throw InputError("strategy {} cannot follow policy {}", strategy.name, name_of(job.policy));
  }
  if (work.race && strategy.vectorised) {
    throw InputError("--race cannot be used with strategy {}, which runs many walkers on a thread",
                     strategy.name);
  }
  if (job.restarts > max_restarts / work.puzzles) {
    throw InputError("restarts: {} for each of {} puzzles pass the limit of {} for a job",
                     job.restarts, work.puzzles, max_restarts);
  }
}

SudokuWork with_method(SudokuWork work, const Values& values, std::string_view strategy,
                       std::string_view policy) {
  sudoku::Search& job = work.job;
  job.strategy = sudoku::find_strategy(strategy);
  job.policy = static_cast<sudoku::Policy>(std::ranges::find(sudoku::policy_names, policy) -
                                           sudoku::policy_names.begin());
  check_combination(work);
  const bool has_givens = job.puzzles != nullptr;
  job.max_steps = values.given<Number>("max-steps")
                      .value_or(sudoku::default_max_steps(*job.strategy, job.shape, has_givens));
  job.policy_steps = values.given<Number>("policy-steps")
                         .value_or(sudoku::default_policy_steps(*job.strategy, job.shape));
  const Number rows = values.given<Number>("rows").value_or(max_restarts);
  work.rows = work.race ? 0 : std::min(rows, work.all_restarts());
  return work;
}

}  // namespace

void expand_sudoku(Values& values, BlockContext& context) {
  SudokuWork common;
  common.fresh_seed = !values.contains("seed");
  fill_defaults(values, context.fresh_seed);
  common.race = values.is_on("race");
  common.curves = values.get<Number>("curves");
  common.job.seed = values.get<Number>("seed");
  common.job.restarts = values.get<Number>("restarts");
  for (const sudoku::Parameter& parameter : sudoku::parameters()) {
    common.job.parameters.*parameter.value = values.get<double>(parameter.name);
  }
  if (common.race && common.job.restarts != 1) {
    context.warnings.emplace(
        "restarts does not apply to a race, which has one walker for each thread; use repeat");
  }
  visit_instances(values, common, context, [&](const SudokuWork& work) {
    for (const std::string& strategy : values.get<Words>("strategy")) {
      for (const std::string& policy : values.get<Words>("policy")) {
        context.add_job({0, with_method(work, values, strategy, policy), {}});
      }
    }
  });
}

}  // namespace boardbench::sweep
