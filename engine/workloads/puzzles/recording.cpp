#include "workloads/puzzles/recording.hpp"

#include "core/csv.hpp"
#include "workloads/puzzles/judges/plain_solver.hpp"
#include "workloads/puzzles/maker.hpp"
#include "workloads/sudoku/text/format.hpp"

namespace boardbench::puzzles {
namespace {

/// One thread's tools.
struct Tools {
  Maker maker;
  Grader grader;
  PlainSolver solver;
};

class PuzzlePass final : public Pass {
 public:
  PuzzlePass(const Series& series, const Batch& batch, Repeats& repeats)
      : series_(series), batch_(batch), repeats_(repeats) {}

  [[nodiscard]] std::uint64_t size() const override {
    return batch_.shard.share_of(series_.tasks_for(batch_.count));
  }

  [[nodiscard]] std::uint64_t bytes_per_task() const override {
    return 4 * series_.puzzles_per_task() * series_.shape.cells();
  }

  [[nodiscard]] Recorder make_recorder(Isa isa) const override {
    const auto tools = std::make_shared<Tools>(
        Tools{Maker(series_, isa), Grader(series_.shape), PlainSolver(series_.shape)});
    return [this, tools](std::uint64_t position, const std::stop_token& stop) {
      return record(*tools, batch_.shard.task(position), stop);
    };
  }

  [[nodiscard]] std::optional<std::string> contradiction(const Tally& recorded,
                                                         const Tally& timed) const override {
    Tally comparable;
    std::copy_n(recorded.slots.begin(), easy_slot, comparable.slots.begin());
    return Pass::contradiction(comparable, timed);
  }

 private:
  std::optional<Recording> record(Tools& tools, std::uint64_t task,
                                  const std::stop_token& stop) const {
    Range numbers = series_.numbers_of(task);
    numbers.end = std::min(numbers.end, batch_.count);
    const auto made = tools.maker.make(numbers, stop);
    if (!made) return std::nullopt;
    Recording found{.tally = tally_of(numbers.begin, *made), .rows = {""}};
    for (std::uint64_t number = numbers.begin; const Minimal& puzzle : *made) {
      const auto solutions = tools.solver.solve(puzzle.givens, 2, stop);
      if (!solutions) return std::nullopt;
      if (solutions->size() != 1 || solutions->front() != puzzle.solution) {
        ++found.tally[faults_slot];
        found.faults.push_back(
            fmt::format("puzzle {} does not have its solution as its only one", number));
      }
      repeats_.note(number, hash_of(puzzle));
      write(number++, puzzle, tools.grader, found);
    }
    return found;
  }

  void write(std::uint64_t number, const Minimal& puzzle, Grader& grader, Recording& found) const {
    std::string& text = found.rows.front();
    if (batch_.shown != nullptr && batch_.shown->flags.is_on("one-line")) {
      text += sudoku::dotted(puzzle.givens) + '\n';
      return;
    }
    const Difficulty grade = grader.grade(puzzle.givens);
    ++found.tally[easy_slot + static_cast<std::size_t>(grade)];
    const std::string solution = sudoku::slashed(puzzle.solution);
    if (batch_.shown == nullptr) {
      Csv(text).row(batch_.job, series_.shape.size(), number, givens_in(puzzle), name_of(grade),
                    sudoku::slashed(puzzle.givens), solution);
    } else if (batch_.shown->format_row) {
      text += batch_.shown->format_row({{"job", batch_.job},
                                        {"size", series_.shape.size()},
                                        {"number", number},
                                        {"givens", givens_in(puzzle)},
                                        {"difficulty", name_of(grade)},
                                        {"puzzle", sudoku::slashed(puzzle.givens)},
                                        {"solution", solution}});
    } else {
      text += fmt::format("Puzzle {}: {}, {} givens\n{}# Solution: {}\n\n", number, name_of(grade),
                          givens_in(puzzle), sudoku::draw(puzzle.givens), solution);
    }
  }

  Series series_;
  Batch batch_;
  Repeats& repeats_;
};

}  // namespace

const Table& puzzles_table() {
  using enum Type;
  static const Table table{
      "puzzles.csv",
      {{"job", integer, "As in `jobs.csv`"},
       {"size", integer, "As in `jobs.csv`"},
       {"number", integer, "From 0, for each job"},
       {"givens", integer, "How many cells are given"},
       {"difficulty", text, "`easy`, `medium` or `hard`"},
       {"puzzle", text, "Written like `grid` in `sudoku_restarts.csv`, with 0 for a blank"},
       {"solution", text, "Its only solution"}},
      {"job", "number"}};
  return table;
}

std::unique_ptr<Pass> make_puzzle_pass(const Series& series, const Batch& batch, Repeats& repeats) {
  repeats = Repeats(batch.count);
  return std::make_unique<PuzzlePass>(series, batch, repeats);
}

}  // namespace boardbench::puzzles
