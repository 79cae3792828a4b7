#include "workloads/sudoku/job.hpp"

#include "core/system/log.hpp"
#include "exec/threads/function_tasks.hpp"
#include "run/recording.hpp"
#include "workloads/sudoku/recording.hpp"
#include "workloads/sudoku/search/instances.hpp"
#include "workloads/sudoku/shapes.hpp"
#include "workloads/sudoku/tables.hpp"
#include "workloads/sudoku/text/format.hpp"

namespace boardbench::sudoku {

std::optional<int> Study::line_of(std::uint64_t puzzle) const {
  if (!search.puzzles || generated) return std::nullopt;
  return (*search.puzzles)[puzzle].line;
}

RestartsJob::RestartsJob(Study study) : study_(std::move(study)) {
  const Search& search = study_.search;
  const bool has_policy = search.policy != Policy::none;
  size = search.shape.size();
  method = search.strategy->name;
  revision = search.strategy->revision;
  vectorised = search.strategy->vectorised;
  description = fmt::format("sudoku {} {}", *size, method);
  const Cell box = unusual_box(search.shape);
  if (!box.empty()) description += fmt::format(" box {}", box.text());
  if (search.puzzles) description += ' ' + study_.instance;
  if (has_policy) description += fmt::format(" {}", name_of(search.policy));
  problem_key = fmt::format("sudoku {} {} {} {}", study_.race, study_.all_restarts(), box.text(),
                            study_.instance);

  label = {{"box", box},
           {"instance", only_if(search.puzzles != nullptr, study_.instance)},
           {"policy", only_if(has_policy, name_of(search.policy))},
           {"seed", search.seed}};
  choices = study_.choices;
  parameters = choices + label;
  parameters += {{"fresh_seed", study_.fresh_seed},
                 {"restarts", only_if(!study_.race, search.restarts)},
                 {"max_steps", search.max_steps},
                 {"instance", study_.instance},
                 {"puzzles", study_.puzzles},
                 {"givens", study_.generated ? Cell(study_.generated->percent_given) : Cell()},
                 {"policy", name_of(search.policy)},
                 {"policy_steps", only_if(has_policy, search.policy_steps)},
                 {"race", study_.race}};
  pass_tables = {&restarts_table(), &curves_table()};
  if (study_.rows > 0) pass_kind = PassKind::rows;
}

std::unique_ptr<TaskList> RestartsJob::split() const { return sudoku::split(study_.search); }

std::optional<std::string> RestartsJob::find_fault(const Tally& tally) const {
  const Totals totals = read_totals(tally);
  if (totals.invalid > 0) {
    return fmt::format("{} grids called solved failed verification", totals.invalid);
  }
  if (!study_.race && totals.restarts != study_.all_restarts()) {
    return fmt::format("{} restarts ran, not {}", totals.restarts, study_.all_restarts());
  }
  return std::nullopt;
}

Row RestartsJob::answer(const RunRecord& run, int /*repeat*/) const {
  Row row{{"strategy", method},
          {"instance", study_.instance},
          {"seed", study_.search.seed},
          {"restarts", study_.all_restarts()}};
  if (run.status != Status::ok) return row;
  const Totals totals = read_totals(run.tally);
  return row + Row{{"solved", totals.solved},
                   {"unsolvable", totals.unsolvable},
                   {"steps", totals.steps},
                   {"solutions", solutions_in(totals)},
                   {"checksum", fmt::format("h{:016x}", totals.checksum)}};
}

std::unique_ptr<TaskList> RestartsJob::preparation() const {
  GeneratedPuzzles* set = study_.generated.get();
  if (set == nullptr || set->made == study_.puzzles) return nullptr;
  set->made = 0;
  set->puzzles.resize(study_.puzzles);
  const auto generate = [set, &search = study_.search](std::uint64_t index,
                                                       const std::stop_token& stop) {
    auto puzzle = make_instance(search.shape, set->percent_given, search.seed, index, stop);
    if (!puzzle) return std::optional<Tally>();
    set->puzzles[index] = std::move(*puzzle);
    ++set->made;
    return std::optional(Tally{});
  };
  return std::make_unique<exec::FunctionTasks>(study_.puzzles,
                                               [generate](Isa) { return generate; });
}

std::optional<Attachment> RestartsJob::attachment() const {
  if (!study_.generated) return std::nullopt;
  return Attachment{fmt::format("puzzles/job-{}.txt", number), [this] {
                      std::string text;
                      for (const Puzzle& puzzle : *study_.search.puzzles)
                        text += as_puzzle(puzzle.givens);
                      return text;
                    }};
}

std::unique_ptr<Pass> RestartsJob::make_pass(Shard shard, const Device* /*device*/) const {
  return make_restart_pass(*this, study_, study_.rows, Style::csv, shard);
}

bool RestartsJob::show(const ShowRequest& request) const {
  const std::uint64_t count = std::min(request.flags.get<Number>("show"), study_.all_restarts());
  const Style style = request.flags.is_on("one-line") ? Style::one_line : Style::drawn;
  const Totals totals =
      read_totals(run::print_pass(*make_restart_pass(*this, study_, count, style, {}), request));
  if (const std::uint64_t others = totals.restarts - totals.solved; others > 0) {
    log::warn_even_if_quiet(fmt::format(
        "{} of the {} grids shown are not solutions: {} ran out of steps, {} have no solution",
        others, totals.restarts, others - totals.unsolvable, totals.unsolvable));
  }
  if (totals.invalid > 0) log::error("{} grids called solved failed verification", totals.invalid);
  return totals.invalid == 0;
}

Cell RestartsJob::solutions_in(const Totals& totals) const {
  return only_if(study_.search.strategy->complete, totals.solutions);
}

Row RestartsJob::list_totals(const Totals& totals, std::uint64_t tries) const {
  return {{"solved", fmt::format("{}/{}", totals.solved, tries)},
          {"unsolvable", only_if(totals.unsolvable > 0, totals.unsolvable)},
          {"solutions", solutions_in(totals)},
          {"mean_steps", totals.restarts > 0 ? Cell(totals.steps / totals.restarts) : Cell()}};
}

Row RestartsJob::summarise(const Findings& findings) const {
  if (findings.good == nullptr) return {};
  const Totals totals = read_totals(findings.good->tally);
  Row row = list_totals(totals, study_.all_restarts());
  if (findings.median_s) {
    row += {{"grids_per_s", static_cast<double>(totals.solved) / *findings.median_s}};
  }
  return row;
}

std::uint64_t RestartsJob::results_in(const Tally& tally) const {
  return read_totals(tally).solved;
}

}  // namespace boardbench::sudoku
