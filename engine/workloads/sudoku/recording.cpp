#include "workloads/sudoku/recording.hpp"

#include <numeric>

#include "core/csv.hpp"
#include "exec/threads/clock.hpp"
#include "workloads/sudoku/search/recorder.hpp"
#include "workloads/sudoku/text/format.hpp"

namespace boardbench::sudoku {
namespace {

class RestartPass final : public Pass {
 public:
  RestartPass(const Job& job, const Study& study, std::uint64_t restarts, Style style, Shard shard)
      : job_(job),
        study_(study),
        search_(study.search),
        restarts_(restarts),
        style_(style),
        shard_(shard) {}

  [[nodiscard]] std::uint64_t size() const override {
    // Bisects for the first task that starts past the last restart wanted.
    Range candidates{0, split(search_)->size()};
    while (candidates.size() > 0) {
      const std::uint64_t middle = std::midpoint(candidates.begin, candidates.end);
      if (restarts_of(search_, middle).begin < restarts_) {
        candidates.begin = middle + 1;
      } else {
        candidates.end = middle;
      }
    }
    return shard_.share_of(candidates.begin);
  }

  [[nodiscard]] std::uint64_t bytes_per_task() const override {
    return restarts_of(search_, 0).size() * search_.shape.cells();
  }

  [[nodiscard]] Recorder make_recorder(Isa isa) const override {
    return [this, recorder = std::make_shared<sudoku::Recorder>(search_, isa)](
               std::uint64_t position, const std::stop_token& stop) {
      return record(*recorder, shard_.task(position), stop);
    };
  }

  [[nodiscard]] std::optional<std::string> contradiction(const Tally& recorded,
                                                         const Tally& timed) const override {
    if (restarts_ < study_.all_restarts()) return std::nullopt;
    return Pass::contradiction(recorded, timed);
  }

 private:
  std::optional<Recording> record(sudoku::Recorder& recorder, std::uint64_t task,
                                  const std::stop_token& stop) const {
    Range left = restarts_of(search_, task);
    left.end = std::min(left.end, restarts_);
    Recording found{.rows = {"", ""}};
    while (left.size() > 0) {
      const bool curves = style_ == Style::csv && left.begin < study_.curves;
      Range part{left.begin, curves ? std::min(left.end, study_.curves) : left.end};
      if (is_timed()) part.end = part.begin + 1;
      const double began = exec::system_clock().wall();
      const auto tally = recorder.run(
          part, curves, stop, [&](const Restart& restart) { write(restart, began, found); });
      if (!tally) return std::nullopt;
      found.tally += *tally;
      left.begin = part.end;
    }
    if (read_totals(found.tally).invalid > 0) {
      found.faults = {
          fmt::format("task {} has a grid called solved that fails verification", task)};
    }
    return found;
  }

  /// Restarts of an empty grid have no time, so that their rows are the same byte for byte.
  [[nodiscard]] bool is_timed() const { return style_ == Style::csv && search_.puzzles != nullptr; }

  void write(const Restart& restart, double began, Recording& found) const {
    switch (style_) {
      case Style::csv:
        return write_rows(restart, is_timed() ? exec::system_clock().wall() - began : 0, found);
      case Style::drawn:
        found.rows[0] += fmt::format("{}\n{}\n", caption(restart), draw(restart.grid));
        return;
      case Style::one_line:
        found.rows[0] += one_line(restart.grid) + '\n';
        return;
    }
  }

  void write_rows(const Restart& restart, double seconds, Recording& found) const {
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

  [[nodiscard]] std::string caption(const Restart& restart) const {
    const std::uint64_t puzzle = restart.number / search_.restarts;
    const std::optional<int> line = study_.line_of(puzzle);
    const std::string who =
        fmt::format("{} {}",
                    line               ? fmt::format("Line {}, restart", *line)
                    : study_.generated ? fmt::format("Puzzle {}, restart", puzzle)
                                       : "Restart",
                    restart.number % search_.restarts);
    if (restart.outcome == Outcome::unsolvable) return who + ": has no solution";
    if (search_.strategy->complete &&
        (search_.count_solutions > 1 || restart.outcome == Outcome::unsolved)) {
      return fmt::format("{}: {}", who, count_of(restart));
    }
    if (restart.outcome == Outcome::solved) {
      return fmt::format("{}: solved in {} steps", who, restart.steps);
    }
    return fmt::format("{}: unsolved after {} steps, with {} collisions", who, restart.steps,
                       restart.final_collisions);
  }

  [[nodiscard]] std::string count_of(const Restart& restart) const {
    if (restart.outcome == Outcome::unsolved) {
      return fmt::format("unsolved after {} steps, with {} of its solutions found", restart.steps,
                         restart.solutions);
    }
    return fmt::format("{}{} solution{}, in {} steps",
                       restart.solutions == search_.count_solutions ? "at least " : "",
                       restart.solutions, restart.solutions == 1 ? "" : "s", restart.steps);
  }

  const Job& job_;
  const Study& study_;
  const Search& search_;
  std::uint64_t restarts_;
  Style style_;
  Shard shard_;
};

}  // namespace

std::unique_ptr<Pass> make_restart_pass(const Job& job, const Study& study, std::uint64_t restarts,
                                        Style style, Shard shard) {
  return std::make_unique<RestartPass>(job, study, restarts, style, shard);
}

}  // namespace boardbench::sudoku
