#include "workloads/sudoku/recording.hpp"

#include <numeric>

#include "core/csv.hpp"
#include "exec/threads/clock.hpp"
#include "workloads/sudoku/search/recorder.hpp"
#include "workloads/sudoku/text/format.hpp"

namespace boardbench::sudoku {
namespace {

class RowPass final : public RestartPass {
 public:
  RowPass(const Job& job, const Study& study, Shard shard)
      : RestartPass(study, study.rows, shard), job_(job), search_(study.search) {}

  [[nodiscard]] Recorder make_recorder(Isa isa) const override {
    return [this, recorder = std::make_shared<sudoku::Recorder>(search_, isa)](
               std::uint64_t position, const std::stop_token& stop) {
      return record(*recorder, restarts_at(position), stop);
    };
  }

 private:
  std::optional<Recording> record(sudoku::Recorder& recorder, Range restarts,
                                  const std::stop_token& stop) const {
    Recording found{.rows = {"", ""}};
    for (Range left = restarts; left.size() > 0;) {
      const std::uint64_t curves_end = study().end_of_curves(left.begin / search_.restarts);
      const bool curves = left.begin < curves_end;
      Range part{left.begin, curves ? std::min(left.end, curves_end) : left.end};
      if (is_timed()) part.end = part.begin + 1;
      const double began = exec::system_clock().wall();
      const auto tally = recorder.run(part, curves, stop, [&](const Restart& restart) {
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
             slashed(restart.grid), study().line_of(puzzle),
             only_if(is_timed(), to_nanosecond(seconds)), name_of(restart.outcome),
             only_if(complete, restart.solutions));
    for (const CurvePoint& point : restart.curve) {
      begin_row(found.rows[1]).row(point.step, point.collisions);
    }
  }

  const Job& job_;
  const Search& search_;
};

}  // namespace

std::uint64_t RestartPass::size() const {
  // Bisects for the first task that starts past the last restart wanted.
  Range candidates{0, split(study_.search)->size()};
  while (candidates.size() > 0) {
    const std::uint64_t middle = std::midpoint(candidates.begin, candidates.end);
    if (restarts_of(study_.search, middle).begin < restarts_) {
      candidates.begin = middle + 1;
    } else {
      candidates.end = middle;
    }
  }
  return shard_.share_of(candidates.begin);
}

std::uint64_t RestartPass::bytes_per_task() const {
  return restarts_of(study_.search, 0).size() * study_.search.shape.cells();
}

std::optional<std::string> RestartPass::contradiction(const Tally& recorded,
                                                      const Tally& timed) const {
  if (restarts_ < study_.all_restarts()) return std::nullopt;
  return Pass::contradiction(recorded, timed);
}

Range RestartPass::restarts_at(std::uint64_t position) const {
  const Range whole = restarts_of(study_.search, shard_.task(position));
  return {whole.begin, std::min(whole.end, restarts_)};
}

std::unique_ptr<Pass> make_row_pass(const Job& job, const Study& study, Shard shard) {
  return std::make_unique<RowPass>(job, study, shard);
}

}  // namespace boardbench::sudoku
