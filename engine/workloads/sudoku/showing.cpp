#include "workloads/sudoku/showing.hpp"

#include <algorithm>

#include "core/system/log.hpp"
#include "run/recording.hpp"
#include "workloads/sudoku/grading.hpp"
#include "workloads/sudoku/recording.hpp"
#include "workloads/sudoku/search/recorder.hpp"
#include "workloads/sudoku/text/format.hpp"

namespace boardbench::sudoku {
namespace {

std::string count_of(const Restart& restart, std::uint64_t limit) {
  if (restart.outcome == Outcome::unsolved) {
    return fmt::format("unsolved after {} steps, with {} of its solutions found", restart.steps,
                       restart.solutions);
  }
  return fmt::format("{}{} solution{}, in {} steps", restart.solutions == limit ? "at least " : "",
                     restart.solutions, restart.solutions == 1 ? "" : "s", restart.steps);
}

std::string ending_of(const Restart& restart, const Search& search) {
  if (restart.outcome == Outcome::unsolvable) return "has no solution";
  if (search.strategy->complete &&
      (search.count_solutions > 1 || restart.outcome == Outcome::unsolved)) {
    return count_of(restart, search.count_solutions);
  }
  if (restart.outcome == Outcome::solved) return fmt::format("solved in {} steps", restart.steps);
  return fmt::format("unsolved after {} steps, with {} collisions", restart.steps,
                     restart.final_collisions);
}

class ShowPass final : public RestartPass {
 public:
  ShowPass(const Job& job, const Study& study, const ShowRequest& request)
      : RestartPass(study, std::min(request.flags.get<Number>("show"), study.all_restarts()), {}),
        job_(job),
        search_(study.search),
        request_(request) {}

  [[nodiscard]] Recorder make_recorder(Isa isa) const override {
    return [this, recorder = std::make_shared<sudoku::Recorder>(search_, isa),
            examiner = std::make_shared<Examiner>(study(), isa)](
               std::uint64_t position, const std::stop_token& stop) -> std::optional<Recording> {
      std::string text;
      const auto tally =
          recorder->run(restarts_at(position), /*curves=*/false, stop,
                        [&](const Restart& restart) { text += text_of(restart, *examiner, stop); });
      if (!tally || stop.stop_requested()) return std::nullopt;
      return Recording{.tally = *tally, .rows = {std::move(text)}};
    };
  }

 private:
  std::string text_of(const Restart& restart, Examiner& examiner,
                      const std::stop_token& stop) const {
    if (is_one_line_) return one_line(restart.grid) + '\n';
    const Grade grade = examiner.grade(restart.number / search_.restarts, stop);
    if (request_.format_row) return request_.format_row(row_of(restart, grade));
    return fmt::format("{} {}: {}\n{}\n", heading(restart, grade),
                       restart.number % search_.restarts, ending_of(restart, search_),
                       draw(restart.grid));
  }

  [[nodiscard]] std::string heading(const Restart& restart, const Grade& grade) const {
    if (!search_.puzzles) return "Restart";
    const std::string_view remark = grade.is_unique == false ? "not unique" : grade.difficulty;
    return fmt::format("Puzzle {}, {}{}restart",
                       study().name_of_puzzle(restart.number / search_.restarts), remark,
                       remark.empty() ? "" : ", ");
  }

  [[nodiscard]] Row row_of(const Restart& restart, const Grade& grade) const {
    const std::uint64_t puzzle = restart.number / search_.restarts;
    Row row{{"job", job_.number},
            {"size", job_.size},
            {"number", puzzle},
            {"difficulty", grade.difficulty},
            {"solution", only_if(restart.outcome == Outcome::solved, slashed(restart.grid))},
            {"unique", grade.is_unique},
            {"line", study().line_of(puzzle)},
            {"restart", restart.number % search_.restarts},
            {"outcome", name_of(restart.outcome)},
            {"steps", restart.steps},
            {"solutions", only_if(search_.strategy->complete, restart.solutions)}};
    if (!search_.puzzles) return row;
    const Grid& givens = (*search_.puzzles)[puzzle].givens;
    return row + Row{{"givens", std::ssize(givens.cells) - std::ranges::count(givens.cells, blank)},
                     {"puzzle", slashed(givens)}};
  }

  const Job& job_;
  const Search& search_;
  const ShowRequest& request_;
  bool is_one_line_ = request_.flags.is_on("one-line");
};

}  // namespace

Columns shown_columns() {
  using enum Type;
  return {{"job"},           {"size"},           {"number"},   {"givens"}, {"difficulty", text},
          {"puzzle", text},  {"solution", text}, {"unique"},   {"line"},   {"restart"},
          {"outcome", text}, {"steps"},          {"solutions"}};
}

bool show_restarts(const Job& job, const Study& study, const ShowRequest& request) {
  const Totals totals = read_totals(run::print_pass(ShowPass(job, study, request), request));
  if (const std::uint64_t others = totals.restarts - totals.solved; others > 0) {
    log::warn_even_if_quiet(fmt::format(
        "{} of the {} grids shown are not solutions: {} ran out of steps, {} have no solution",
        others, totals.restarts, others - totals.unsolvable, totals.unsolvable));
  }
  if (const auto fault = find_invalid_grids(totals)) log::error("{}", *fault);
  return totals.invalid == 0;
}

}  // namespace boardbench::sudoku
