#include "workloads/puzzles/job.hpp"

#include <cmath>
#include <limits>

#include "core/system/log.hpp"
#include "exec/threads/function_tasks.hpp"
#include "run/recording.hpp"
#include "workloads/puzzles/maker.hpp"
#include "workloads/puzzles/recording.hpp"
#include "workloads/sudoku/shapes.hpp"

namespace boardbench::puzzles {
namespace {

class PuzzlesJob final : public TaskJob {
 public:
  PuzzlesJob(const Series& series, bool fresh_seed) : series_(series) {
    const std::string_view difficulty =
        series.difficulty ? name_of(*series.difficulty) : any_difficulty;
    const Cell box = sudoku::unusual_box(series.shape);
    size = series.shape.size();
    method = method_name;
    revision = generator_revision;
    if (size != 9) fixed_axes = {{"isa", "scalar"}};
    description = fmt::format("puzzles {}", *size);
    if (series.symmetry != Symmetry::none)
      description += fmt::format(" {}", name_of(series.symmetry));
    if (series.difficulty) description += fmt::format(" {}", difficulty);
    question = fmt::format("{}{}, {} to make", description, box.empty() ? "" : " box " + box.text(),
                           series.count);
    tries = series.count;
    cure_for_long_tasks = "raise --count";

    label_cells = {{"box", box},
                   {"symmetry", name_of(series.symmetry)},
                   {"difficulty", difficulty},
                   {"seed", series.seed}};
    job_cells = label_cells + Row{{"count", series.count}, {"fresh_seed", fresh_seed}};
    parts.pass = {PassKind::rows, {&puzzles_table()}, [this](Shard shard, const Device*) {
                    return make_puzzle_pass(series_, {number, series_.count, shard}, repeats_);
                  }};
    parts.show = [this](const ShowRequest& request) { return show(request); };
    parts.shown_columns = puzzles_table().columns;
    parts.remark = [this] { return repeats_.sentence(); };
  }

  [[nodiscard]] std::unique_ptr<TaskList> split() const override {
    return std::make_unique<exec::FunctionTasks>(series_.tasks_for(series_.count), [this](Isa isa) {
      return [this, maker = std::make_shared<Maker>(series_, isa)](std::uint64_t task,
                                                                   const std::stop_token& stop) {
        const Range numbers = series_.numbers_of(task);
        const auto made = maker->make(numbers, stop);
        return made ? std::optional(tally_of(numbers.begin, *made)) : std::nullopt;
      };
    });
  }

  [[nodiscard]] std::optional<std::string> find_fault(const Tally& tally) const override {
    if (tally[puzzles_slot] == series_.count) return std::nullopt;
    return fmt::format("{} puzzles were made, not {}", tally[puzzles_slot], series_.count);
  }

  [[nodiscard]] Row answer(const RunRecord& run, int /*repeat*/) const override {
    const std::string checksum = fmt::format("h{:016x}", run.tally[checksum_slot]);
    return {{"seed", series_.seed},
            {"count", series_.count},
            {"checksum", only_if(run.status == Status::ok, checksum)}};
  }

  [[nodiscard]] Row summarise(const Findings& findings) const override {
    if (findings.good == nullptr) return {};
    const auto count = static_cast<double>(series_.count);
    const double givens = static_cast<double>(findings.good->tally[givens_slot]) / count;
    Row row{{"count", series_.count}, {"mean_givens", std::round(10 * givens) / 10}};
    if (findings.median_s) row += {{"puzzles_per_s", count / *findings.median_s}};
    if (findings.pass == nullptr || (*findings.pass)[puzzles_slot] != series_.count) return row;
    for (std::size_t grade = 0; grade < difficulty_names.size(); ++grade) {
      row.cells.emplace(difficulty_names[grade], (*findings.pass)[easy_slot + grade]);
    }
    return row;
  }

 private:
  bool show(const ShowRequest& request) {
    const Number asked = request.flags.get<Number>("show");
    const std::uint64_t count = std::min(asked, series_.count);
    if (asked > count && asked != std::numeric_limits<Number>::max())
      log::warn("there are only {} puzzles to show; raise --count for more", count);
    const Batch batch{.job = number, .count = count, .shown = &request};
    const Tally shown = run::print_pass(*make_puzzle_pass(series_, batch, repeats_), request);
    if (const std::string repeats = repeats_.sentence(); !repeats.empty())
      log::warn_even_if_quiet(repeats);
    if (shown[faults_slot] > 0)
      log::error("{} of the puzzles shown failed their check", shown[faults_slot]);
    return shown[faults_slot] == 0;
  }

  Series series_;
  Repeats repeats_;
};

}  // namespace

std::unique_ptr<Job> make_job(const Series& series, bool fresh_seed) {
  return std::make_unique<PuzzlesJob>(series, fresh_seed);
}

}  // namespace boardbench::puzzles
