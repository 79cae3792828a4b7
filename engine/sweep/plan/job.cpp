#include "sweep/plan/job.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/text.hpp"
#include "driver/driver.hpp"
#include "driver/function_tasks.hpp"
#include "workloads/queens/kernels/answer.hpp"
#include "workloads/sudoku/search/instances.hpp"

namespace boardbench::sweep {

std::optional<int> SudokuWork::line_of(std::uint64_t puzzle) const {
  if (!job.puzzles || givens) return std::nullopt;
  return (*job.puzzles)[puzzle].line;
}

Workload Job::workload() const { return queens() ? Workload::queens : Workload::sudoku; }

int Job::size() const { return queens() ? queens()->size : sudoku()->job.shape.size(); }

std::string_view Job::method() const {
  return queens() ? queens()->kernel->name : sudoku()->job.strategy->name;
}

int Job::revision() const {
  return queens() ? queens()->kernel->revision : sudoku()->job.strategy->revision;
}

bool Job::vectorised() const {
  return queens() ? queens()->kernel->vectorised : sudoku()->job.strategy->vectorised;
}

std::string describe(const Job& job) {
  std::string words = fmt::format("{} {} {}", name_of(job.workload()), job.size(), job.method());
  if (const queens::Problem* board = job.queens()) {
    if (board->kernel->has_depth) words += fmt::format(" depth {}", board->split_depth);
    return words;
  }
  const SudokuWork& work = *job.sudoku();
  if (work.job.puzzles) words += fmt::format(" {}", printable(work.instance));
  if (work.job.policy != sudoku::Policy::none) {
    words += fmt::format(" {}", name_of(work.job.policy));
  }
  return work.race ? words + " race" : words;
}

bool prepare(const Job& job, int threads, const std::stop_token& stop) {
  const SudokuWork* work = job.sudoku();
  if (work == nullptr || !work->givens || !work->generated->empty()) return true;

  std::vector<sudoku::Puzzle> puzzles(work->puzzles);
  const auto generate = [&](std::uint64_t index,
                            const std::stop_token& stopped) -> std::optional<Tally> {
    auto puzzle =
        sudoku::make_instance(work->job.shape, *work->givens, work->job.seed, index, stopped);
    if (!puzzle) return std::nullopt;
    puzzles[index] = std::move(*puzzle);
    return Tally{};
  };
  const driver::FunctionTasks tasks(puzzles.size(), [&](Isa) { return generate; });
  driver::TaskQueue queue({{0, tasks.size()}});
  driver::drive(
      tasks, {threads, scalar_isa()}, queue, [](const driver::Batch&) {}, stop);
  if (stop.stop_requested()) return false;
  *work->generated = std::move(puzzles);
  return true;
}

std::unique_ptr<TaskList> split(const Job& job) {
  return job.queens() ? queens::split(*job.queens()) : sudoku::split(job.sudoku()->job);
}

std::optional<std::string> find_fault(const Job& job, const Tally& tally) {
  if (job.queens()) return queens::find_fault(*job.queens(), tally);
  const sudoku::Totals totals = sudoku::read_totals(tally);
  if (totals.invalid > 0) {
    return fmt::format("{} grids called solved failed verification", totals.invalid);
  }
  if (!job.is_race() && totals.restarts != job.sudoku()->all_restarts()) {
    return fmt::format("{} restarts ran, not {}", totals.restarts, job.sudoku()->all_restarts());
  }
  return std::nullopt;
}

}  // namespace boardbench::sweep
