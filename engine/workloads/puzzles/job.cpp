#include "workloads/puzzles/job.hpp"

#include <cmath>
#include <limits>

#include "core/csv.hpp"
#include "core/system/log.hpp"
#include "exec/threads/function_tasks.hpp"
#include "run/recording.hpp"
#include "workloads/puzzles/plain_solver.hpp"
#include "workloads/sudoku/shapes.hpp"
#include "workloads/sudoku/text/format.hpp"

namespace boardbench::puzzles {
namespace {

/// Small grids have few minimal puzzles, so a job may make one twice. This counts the repeats among
/// its first puzzles, by their hashes.
class Repeats {
 public:
  explicit Repeats(std::uint64_t count = 0) : hashes_(std::min(count, most_puzzles)) {}

  /// Each puzzle has a place of its own, so threads need no lock.
  void note(std::uint64_t number, std::uint64_t hash) {
    if (number < hashes_.size()) hashes_[number] = hash;
  }

  /// About those that were noted. Empty if they all differ.
  [[nodiscard]] std::string sentence() const {
    std::vector<std::uint64_t> noted = hashes_;
    std::erase(noted, 0);
    std::ranges::sort(noted);
    const std::size_t repeats = noted.end() - std::unique(noted.begin(), noted.end());
    if (repeats == 0) return {};
    return fmt::format("{} of {} puzzles {} of an earlier one; {} are distinct.", repeats,
                       noted.size(), repeats == 1 ? "is a repeat" : "are repeats",
                       noted.size() - repeats);
  }

 private:
  static constexpr std::uint64_t most_puzzles = 1'000'000;

  std::vector<std::uint64_t> hashes_;
};

/// The puzzles that a pass covers, and what it makes of them.
struct Batch {
  std::uint64_t job = 0;
  std::uint64_t count = 0;  ///< The first so many, or the shard's part of them.
  Shard shard{};
  const ShowRequest* shown = nullptr;  ///< Null for the rows of the table.
};

/// One thread's tools.
struct Tools {
  Maker maker;
  Grader grader;
  PlainSolver solver;
};

/// The untimed pass that checks a job's puzzles, grades them and turns them into text. It starts
/// `repeats` anew, and notes its puzzles there.
class PuzzlePass final : public Pass {
 public:
  PuzzlePass(const Recipe& recipe, const Batch& batch, Repeats& repeats)
      : recipe_(recipe), batch_(batch), repeats_(repeats) {
    repeats_ = Repeats(batch.count);
  }

  [[nodiscard]] std::uint64_t size() const override {
    return batch_.shard.share_of(recipe_.tasks_for(batch_.count));
  }

  [[nodiscard]] std::uint64_t bytes_per_task() const override {
    return 4 * recipe_.puzzles_per_task() * recipe_.shape.cells();
  }

  [[nodiscard]] Recorder make_recorder(Isa isa) const override {
    const auto tools = std::make_shared<Tools>(
        Tools{Maker(recipe_, isa), Grader(recipe_.shape), PlainSolver(recipe_.shape)});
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
    Range numbers = recipe_.numbers_of(task);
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
      Csv(text).row(batch_.job, recipe_.shape.size(), number, givens_in(puzzle), name_of(grade),
                    sudoku::slashed(puzzle.givens), solution);
    } else if (batch_.shown->format_row) {
      text += batch_.shown->format_row({{"job", batch_.job},
                                        {"size", recipe_.shape.size()},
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

  Recipe recipe_;
  Batch batch_;
  Repeats& repeats_;
};

class PuzzlesJob final : public TaskJob {
 public:
  PuzzlesJob(const Recipe& recipe, bool fresh_seed) : recipe_(recipe) {
    const std::string_view difficulty =
        recipe.difficulty ? name_of(*recipe.difficulty) : any_difficulty;
    const Cell box = sudoku::unusual_box(recipe.shape);
    size = recipe.shape.size();
    method = method_name;
    revision = generator_revision;
    if (size != 9) fixed_axes = {{"isa", "scalar"}};
    description = fmt::format("puzzles {}", *size);
    if (recipe.symmetry != Symmetry::none)
      description += fmt::format(" {}", name_of(recipe.symmetry));
    if (recipe.difficulty) description += fmt::format(" {}", difficulty);
    question = fmt::format("{}{}, {} to make", description, box.empty() ? "" : " box " + box.text(),
                           recipe.count);
    tries = recipe.count;
    cure_for_long_tasks = "raise --count";

    label_cells = {{"box", box},
                   {"symmetry", name_of(recipe.symmetry)},
                   {"difficulty", difficulty},
                   {"seed", recipe.seed}};
    job_cells = label_cells + Row{{"count", recipe.count}, {"fresh_seed", fresh_seed}};
    parts.pass = {PassKind::rows, {&puzzles_table()}, [this](Shard shard, const Device*) {
                    return std::make_unique<PuzzlePass>(
                        recipe_, Batch{number, recipe_.count, shard}, repeats_);
                  }};
    parts.show = [this](const ShowRequest& request) { return show(request); };
    parts.shown_columns = puzzles_table().columns;
    parts.remark = [this] { return repeats_.sentence(); };
  }

  [[nodiscard]] std::unique_ptr<TaskList> split() const override {
    return std::make_unique<exec::FunctionTasks>(recipe_.tasks_for(recipe_.count), [this](Isa isa) {
      return [this, maker = std::make_shared<Maker>(recipe_, isa)](std::uint64_t task,
                                                                   const std::stop_token& stop) {
        const Range numbers = recipe_.numbers_of(task);
        const auto made = maker->make(numbers, stop);
        return made ? std::optional(tally_of(numbers.begin, *made)) : std::nullopt;
      };
    });
  }

  [[nodiscard]] std::optional<std::string> find_fault(const Tally& tally) const override {
    if (tally[puzzles_slot] == recipe_.count) return std::nullopt;
    return fmt::format("{} puzzles were made, not {}", tally[puzzles_slot], recipe_.count);
  }

  [[nodiscard]] Row answer(const RunRecord& run, int /*repeat*/) const override {
    const std::string checksum = fmt::format("h{:016x}", run.tally[checksum_slot]);
    return {{"seed", recipe_.seed},
            {"count", recipe_.count},
            {"checksum", only_if(run.status == Status::ok, checksum)}};
  }

  [[nodiscard]] Row summarise(const Findings& findings) const override {
    if (findings.good == nullptr) return {};
    const auto count = static_cast<double>(recipe_.count);
    const double givens = static_cast<double>(findings.good->tally[givens_slot]) / count;
    Row row{{"count", recipe_.count}, {"mean_givens", std::round(10 * givens) / 10}};
    if (findings.median_s) row += {{"puzzles_per_s", count / *findings.median_s}};
    if (findings.pass == nullptr || (*findings.pass)[puzzles_slot] != recipe_.count) return row;
    for (std::size_t grade = 0; grade < difficulty_names.size(); ++grade) {
      row.cells.emplace(difficulty_names[grade], (*findings.pass)[easy_slot + grade]);
    }
    return row;
  }

 private:
  bool show(const ShowRequest& request) {
    const Number asked = request.flags.get<Number>("show");
    const std::uint64_t count = std::min(asked, recipe_.count);
    if (asked > count && asked != std::numeric_limits<Number>::max())
      log::warn("there are only {} puzzles to show; raise --count for more", count);
    const Batch batch{.job = number, .count = count, .shown = &request};
    const Tally shown = run::print_pass(PuzzlePass(recipe_, batch, repeats_), request);
    if (const std::string repeats = repeats_.sentence(); !repeats.empty())
      log::warn_even_if_quiet(repeats);
    if (shown[faults_slot] > 0)
      log::error("{} of the puzzles shown failed their check", shown[faults_slot]);
    return shown[faults_slot] == 0;
  }

  Recipe recipe_;
  Repeats repeats_;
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

std::unique_ptr<Job> make_job(const Recipe& recipe, bool fresh_seed) {
  return std::make_unique<PuzzlesJob>(recipe, fresh_seed);
}

}  // namespace boardbench::puzzles
