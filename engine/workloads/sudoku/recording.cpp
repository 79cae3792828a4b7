#include "workloads/sudoku/recording.hpp"

#include <algorithm>

#include "core/csv.hpp"
#include "core/system/log.hpp"
#include "exec/threads/clock.hpp"
#include "run/recording.hpp"
#include "workloads/sudoku/search/grader.hpp"
#include "workloads/sudoku/search/runner.hpp"
#include "workloads/sudoku/text/format.hpp"

namespace boardbench::sudoku {
namespace {

/// A pass over the shard's part of a job's first restarts.
class RestartPass : public Pass {
 public:
  RestartPass(const Job& job, const Study& study, std::uint64_t restarts, Shard shard)
      : job_(job), study_(study), search_(study.search), restarts_(restarts), shard_(shard) {}

  [[nodiscard]] std::uint64_t size() const override {
    return restarts_ == 0 ? 0 : shard_.share_of(task_of(search_, restarts_ - 1) + 1);
  }

  [[nodiscard]] std::uint64_t bytes_per_task() const override {
    return restarts_of(search_, 0).size() * search_.shape.cells();
  }

  [[nodiscard]] std::optional<std::string> contradiction(const Tally& recorded,
                                                         const Tally& timed) const override {
    if (restarts_ < study_.all_restarts()) return std::nullopt;
    return Pass::contradiction(recorded, timed);
  }

 protected:
  /// The flat numbers of the restarts of one of its tasks.
  [[nodiscard]] Range restarts_at(std::uint64_t position) const {
    const Range whole = restarts_of(search_, shard_.task(position));
    return {whole.begin, std::min(whole.end, restarts_)};
  }

  const Job& job_;
  const Study& study_;
  const Search& search_;

 private:
  std::uint64_t restarts_;
  Shard shard_;
};

class RowPass final : public RestartPass {
 public:
  RowPass(const Job& job, const Study& study, Shard shard)
      : RestartPass(job, study, study.rows, shard) {}

  [[nodiscard]] Recorder make_recorder(Isa isa) const override {
    return [this, runner = std::make_shared<Runner>(search_, isa)](std::uint64_t position,
                                                                   const std::stop_token& stop) {
      return record(*runner, restarts_at(position), stop);
    };
  }

 private:
  std::optional<Recording> record(Runner& runner, Range restarts,
                                  const std::stop_token& stop) const {
    Recording found{.rows = {"", ""}};
    for (Range left = restarts; left.size() > 0;) {
      const std::uint64_t curves_end = study_.end_of_curves(left.begin / search_.restarts);
      const bool curves = left.begin < curves_end;
      Range part{left.begin, curves ? std::min(left.end, curves_end) : left.end};
      if (is_timed()) part.end = part.begin + 1;
      const double began = exec::system_clock().wall();
      const auto tally = runner.run_in_order(part, curves, stop, [&](const Restart& restart) {
        write(restart, is_timed() ? exec::system_clock().wall() - began : 0, found);
      });
      if (!tally) return std::nullopt;
      found.tally += *tally;
      left.begin = part.end;
    }
    if (read_totals(found.tally).invalid > 0) {
      found.faults = {fmt::format("a grid of restarts {} to {} is called solved, and is not",
                                  restarts.begin, restarts.end - 1)};
    }
    return found;
  }

  /// Restarts of an empty grid have no time, so that their rows are the same byte for byte.
  [[nodiscard]] bool is_timed() const { return search_.puzzles != nullptr; }

  void write(const Restart& restart, double seconds, Recording& found) const {
    const std::uint64_t puzzle = restart.number / search_.restarts;
    const auto begin_row = [&](std::string& text) {
      return Csv(text).add(job_.number, job_.size, job_.method, puzzle,
                           restart.number % search_.restarts);
    };
    const bool complete = search_.strategy->complete;
    const bool scored = restart.outcome != Outcome::unsolvable && !complete;
    begin_row(found.rows[0])
        .row(restart.outcome == Outcome::solved, restart.steps,
             only_if(scored, restart.start_collisions), only_if(scored, restart.final_collisions),
             slashed(restart.grid), study_.line_of(puzzle),
             only_if(is_timed(), to_nanosecond(seconds)), name_of(restart.outcome),
             only_if(complete, restart.solutions));
    for (const CurvePoint& point : restart.curve) {
      begin_row(found.rows[1]).row(point.step, point.collisions);
    }
  }
};

/// Only a puzzle with one solution has a difficulty.
struct Grade {
  std::optional<bool> is_unique{};  ///< Nothing if it has no solution, or that is not known.
  std::string_view difficulty{};
};

/// Grades a study's puzzles. It says nothing of an empty grid, nor of sizes that are too large to
/// grade. Each thread needs its own.
class Examiner {
 public:
  Examiner(const Study& study, Isa isa) : counting_(study.search) {
    constexpr std::uint64_t most_guesses = 1'000'000;
    if (!counting_.puzzles || counting_.shape.size() > Grader::largest_size) return;
    counting_.strategy = find_strategy("exact");
    counting_.restarts = 1;
    counting_.max_steps = most_guesses;
    counting_.count_solutions = 2;
    counting_.policy = Policy::none;
    counter_ = std::make_unique<Runner>(counting_, isa);
    grader_ = std::make_unique<Grader>(counting_.shape);
  }

  Grade grade(std::uint64_t puzzle, const std::stop_token& stop) {
    if (!counter_ || puzzle == last_puzzle_) return last_grade_;
    const auto tally = counter_->run({puzzle, puzzle + 1}, /*curves=*/false, stop, nullptr);
    if (!tally) return {};
    const Totals totals = read_totals(*tally);
    last_puzzle_ = puzzle;
    last_grade_ = {only_if(totals.solved > 0, totals.solutions == 1)};
    if (last_grade_.is_unique == true) {
      last_grade_.difficulty = name_of(grader_->grade((*counting_.puzzles)[puzzle].givens));
    }
    return last_grade_;
  }

 private:
  Search counting_;
  std::unique_ptr<Runner> counter_;
  std::unique_ptr<Grader> grader_;
  std::optional<std::uint64_t> last_puzzle_;
  Grade last_grade_;
};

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
      : RestartPass(job, study, std::min(request.flags.get<Number>("show"), study.all_restarts()),
                    {}),
        request_(request) {}

  [[nodiscard]] Recorder make_recorder(Isa isa) const override {
    return [this, runner = std::make_shared<Runner>(search_, isa),
            examiner = std::make_shared<Examiner>(study_, isa)](
               std::uint64_t position, const std::stop_token& stop) -> std::optional<Recording> {
      std::string text;
      const auto tally = runner->run_in_order(
          restarts_at(position), /*curves=*/false, stop,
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
                       study_.name_of_puzzle(restart.number / search_.restarts), remark,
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
            {"line", study_.line_of(puzzle)},
            {"restart", restart.number % search_.restarts},
            {"outcome", name_of(restart.outcome)},
            {"steps", restart.steps},
            {"solutions", only_if(search_.strategy->complete, restart.solutions)}};
    if (!search_.puzzles) return row;
    const Grid& givens = (*search_.puzzles)[puzzle].givens;
    return row + Row{{"givens", std::ssize(givens.cells) - std::ranges::count(givens.cells, blank)},
                     {"puzzle", slashed(givens)}};
  }

  const ShowRequest& request_;
  bool is_one_line_ = request_.flags.is_on("one-line");
};

}  // namespace

std::unique_ptr<Pass> make_row_pass(const Job& job, const Study& study, Shard shard) {
  return std::make_unique<RowPass>(job, study, shard);
}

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
