#include "sweep/run/recording.hpp"

#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>
#include <vector>

#include "driver/function_tasks.hpp"
#include "results/csv.hpp"
#include "workloads/sudoku/search/recorder.hpp"
#include "workloads/sudoku/text/format.hpp"

namespace boardbench::sweep {
namespace {

using results::only_if;

/// One thread's means of writing tasks down.
class Scribe {
 public:
  Scribe(const Pass& pass, Isa isa)
      : pass_(pass), work_(*pass.job.sudoku()), recorder_(work_.job, isa) {}

  std::optional<Recording> record(std::uint64_t position, const std::stop_token& stop) {
    Range left = sudoku::restarts_of(work_.job, pass_.shard.task(position));
    left.end = std::min(left.end, pass_.restarts);
    Recording page;
    page.tasks = 1;
    while (left.size() > 0) {
      const bool curves = pass_.style == Style::csv && left.begin < work_.curves;
      Range part{left.begin, curves ? std::min(left.end, work_.curves) : left.end};
      if (timed()) part.end = part.begin + 1;
      started_ = driver::system_clock().wall();
      const auto tally = recorder_.run(
          part, curves, stop, [&](const sudoku::Restart& restart) { write(restart, page); });
      if (!tally) return std::nullopt;
      page.tally += *tally;
      left.begin = part.end;
    }
    return page;
  }

 private:
  /// Restarts of an empty grid have no time, so that their rows are the same byte for byte.
  [[nodiscard]] bool timed() const { return work_.job.puzzles != nullptr; }

  void write(const sudoku::Restart& restart, Recording& page) const {
    switch (pass_.style) {
      case Style::csv:
        return write_rows(restart, page);
      case Style::drawn:
        page.restarts += fmt::format("{}\n{}\n", caption(restart), sudoku::draw(restart.grid));
        return;
      case Style::one_line:
        page.restarts += sudoku::one_line(restart.grid) + '\n';
        return;
    }
  }

  void write_rows(const sudoku::Restart& restart, Recording& page) const {
    const double seconds = timed() ? driver::system_clock().wall() - started_ : 0;
    const std::uint64_t puzzle = restart.number / work_.job.restarts;
    const auto begin_row = [&](std::string& text) {
      return results::Csv(text).add(pass_.job.number, pass_.job.size(), pass_.job.method(), puzzle,
                                    restart.number % work_.job.restarts);
    };
    const bool searched = restart.outcome != sudoku::Outcome::unsolvable;
    begin_row(page.restarts)
        .row(restart.outcome == sudoku::Outcome::solved, restart.steps,
             only_if(searched, restart.start_collisions),
             only_if(searched, restart.final_collisions), sudoku::slashed(restart.grid),
             work_.line_of(puzzle), only_if(timed(), results::to_nanosecond(seconds)),
             name_of(restart.outcome));
    for (const sudoku::CurvePoint& point : restart.curve) {
      begin_row(page.curves).row(point.step, point.collisions);
    }
  }

  [[nodiscard]] std::string caption(const sudoku::Restart& restart) const {
    const std::uint64_t puzzle = restart.number / work_.job.restarts;
    const std::optional<int> line = work_.line_of(puzzle);
    const std::string who = fmt::format("{} {}",
                                        line           ? fmt::format("Line {}, restart", *line)
                                        : work_.givens ? fmt::format("Puzzle {}, restart", puzzle)
                                                       : "Restart",
                                        restart.number % work_.job.restarts);
    if (restart.outcome == sudoku::Outcome::unsolvable) return who + ": has no solution";
    if (restart.outcome == sudoku::Outcome::solved) {
      return fmt::format("{}: solved in {} steps", who, restart.steps);
    }
    return fmt::format("{}: unsolved after {} steps, with {} collisions", who, restart.steps,
                       restart.final_collisions);
  }

  const Pass& pass_;
  const SudokuWork& work_;
  sudoku::Recorder recorder_;
  double started_ = 0;
};

}  // namespace

Recording& Recording::operator+=(const Recording& next) {
  tasks += next.tasks;
  tally += next.tally;
  restarts += next.restarts;
  curves += next.curves;
  return *this;
}

std::uint64_t Pass::tasks() const {
  // Bisects for the first task that starts past the last restart wanted.
  Range candidates{0, split(job)->size()};
  while (candidates.size() > 0) {
    const std::uint64_t middle = std::midpoint(candidates.begin, candidates.end);
    if (sudoku::restarts_of(job.sudoku()->job, middle).begin < restarts) {
      candidates.begin = middle + 1;
    } else {
      candidates.end = middle;
    }
  }
  return shard.share_of(candidates.begin);
}

Range Pass::next_wave(std::uint64_t done, int workers) const {
  constexpr std::uint64_t cells_in_memory = 4 << 20;
  const sudoku::Search& search = job.sudoku()->job;
  const std::uint64_t task_cells = sudoku::restarts_of(search, 0).size() * search.shape.cells();
  const std::uint64_t least = workers;
  const std::uint64_t most = std::clamp(cells_in_memory / task_cells, least, 64 * least);
  return {done, std::min(done + std::clamp(done, least, most), tasks())};
}

Recording Pass::record(Range wave, const driver::Team& team, const std::stop_token& stop,
                       const driver::Watch& watch) const {
  std::vector<std::optional<Recording>> pages(wave.size());
  const driver::FunctionTasks writing(pages.size(), [&](Isa isa) {
    return [&, scribe = std::make_shared<Scribe>(*this, isa)](std::uint64_t index,
                                                              const std::stop_token& stopped) {
      pages[index] = scribe->record(wave.begin + index, stopped);
      return only_if(pages[index].has_value(), Tally{});
    };
  });
  driver::TaskQueue queue({{0, writing.size()}});
  driver::drive(
      writing, team, queue, [](const driver::Batch&) {}, stop, watch);
  Recording whole;
  for (const std::optional<Recording>& page : pages) {
    if (!page) break;
    whole += *page;
  }
  return whole;
}

}  // namespace boardbench::sweep
