#include <algorithm>

#include "cli/commands.hpp"
#include "cli/terminal.hpp"
#include "driver/deadline.hpp"
#include "sweep/log.hpp"
#include "sweep/run/recording.hpp"
#include "workloads/queens/kernels/boards.hpp"

namespace boardbench::cli {
namespace {

std::string draw_board(std::uint64_t number, std::span<const int> columns) {
  std::string text = fmt::format("Solution {}\n", number);
  for (const int queen : columns) {
    for (int column = 0; column < std::ssize(columns); ++column)
      text += column == queen ? "Q " : "* ";
    text.back() = '\n';
  }
  return text + '\n';
}

int show_boards(int size, std::uint64_t count, const std::stop_token& stop) {
  std::uint64_t shown = 0;
  queens::for_each_board(size, stop, [&](std::span<const int> columns) {
    print(draw_board(++shown, columns));
    return shown < count;
  });
  if (shown == 0 && !stop.stop_requested()) log::info("size {} has no solution", size);
  return 0;
}

int show_grids(const sweep::Pass& pass, const driver::Team& team, const std::stop_token& stop) {
  if (!prepare(pass.job, team.threads, stop)) return 0;
  Tally tally;
  for (std::uint64_t done = 0, tasks = pass.tasks(); done < tasks && !stop.stop_requested();) {
    const sweep::Recording wave = pass.record(pass.next_wave(done, team.threads), team, stop);
    print(wave.restarts);
    done += wave.tasks;
    tally += wave.tally;
  }
  const sudoku::Totals totals = sudoku::read_totals(tally);
  if (totals.solved < totals.restarts) {
    log::warn(
        "{} of the {} grids shown are not solutions: {} ran out of steps, {} have no solution",
        totals.restarts - totals.solved, totals.restarts,
        totals.restarts - totals.solved - totals.unsolvable, totals.unsolvable);
  }
  if (totals.invalid == 0) return 0;
  log::error("{} grids called solved failed verification", totals.invalid);
  return 1;
}

}  // namespace

int show(const Arguments& arguments, const sweep::Plan& plan, const std::stop_token& interrupt) {
  const sweep::Job& job = plan.jobs.front();
  const sweep::Setting& setting = plan.settings.back();
  const std::uint64_t count = arguments.show.value();
  const driver::Deadline deadline(interrupt, job.time_limit);
  const int status =
      job.queens()
          ? show_boards(job.size(), count, deadline.token())
          : show_grids({job, std::min(count, job.sudoku()->all_restarts()),
                        arguments.one_line ? sweep::Style::one_line : sweep::Style::drawn},
                       {setting.threads, isa_named(setting.isa), setting.pin}, deadline.token());
  if (deadline.passed() && !interrupt.stop_requested()) log::warn("the time limit cut this short");
  return status;
}

}  // namespace boardbench::cli
