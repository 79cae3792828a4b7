#include "sweep/run/race.hpp"

#include <atomic>
#include <memory>

#include "core/random.hpp"
#include "driver/deadline.hpp"
#include "driver/function_tasks.hpp"
#include "sweep/plan/plan.hpp"
#include "workloads/sudoku/search/recorder.hpp"

namespace boardbench::sweep {
namespace {

/// Walker w is restart w of a job with this many for each puzzle.
constexpr std::uint64_t walkers_per_puzzle = driver::max_threads;

class Race {
 public:
  Race(const sudoku::Search& job, std::uint64_t puzzle, const std::stop_token& stop)
      : job_(job), first_restart_(puzzle * walkers_per_puzzle), finish_(stop) {}

  driver::Timing run(const driver::Team& team, const driver::Clock& clock) {
    const driver::FunctionTasks walkers(team.threads, [this](Isa isa) {
      return [this, recorder = std::make_shared<sudoku::Recorder>(job_, isa)](
                 std::uint64_t walker, const std::stop_token& stop) {
        return walk(*recorder, walker, stop);
      };
    });
    driver::TaskQueue queue({{0, walkers.size()}});
    const driver::Timing timing = driver::drive(
        walkers, team, queue, [](const driver::Batch&) {}, finish_.token(), {}, clock);
    result_.seconds = timing.wall_s;
    return timing;
  }

  [[nodiscard]] bool decided() const { return decided_; }
  [[nodiscard]] const RaceResult& result() const { return result_; }
  [[nodiscard]] const Tally& tally() const { return tally_; }

 private:
  std::optional<Tally> walk(sudoku::Recorder& recorder, std::uint64_t walker,
                            const std::stop_token& stop) {
    const std::uint64_t restart = first_restart_ + walker;
    sudoku::Outcome outcome{};
    const auto tally = recorder.run({restart, restart + 1}, /*curves=*/false, stop,
                                    [&](const sudoku::Restart& ended) { outcome = ended.outcome; });
    if (!tally || outcome == sudoku::Outcome::unsolved || decided_.exchange(true)) return tally;
    finish_.stop();
    tally_ = *tally;
    result_.outcome = outcome;
    if (outcome == sudoku::Outcome::solved) {
      result_.winner = walker;
      result_.steps = sudoku::read_totals(*tally).steps;
    }
    return tally;
  }

  const sudoku::Search& job_;
  std::uint64_t first_restart_;
  driver::Deadline finish_;
  std::atomic<bool> decided_ = false;
  RaceResult result_;
  Tally tally_;
};

}  // namespace

std::uint64_t race_seed(const SudokuWork& work, int repeat) {
  return mix(work.job.seed, repeat) % drawn_seed_bound;
}

Races run_races(const SudokuWork& work, int repeat, const driver::Team& team,
                const std::stop_token& stop, const driver::Clock& clock) {
  sudoku::Search job = work.job;
  job.seed = race_seed(work, repeat);
  job.restarts = walkers_per_puzzle;
  Races races;
  for (std::uint64_t puzzle = 0; puzzle < work.puzzles; ++puzzle) {
    Race race(job, puzzle, stop);
    races.timing += race.run(team, clock);
    if (!race.decided() && stop.stop_requested()) break;
    races.by_puzzle.push_back(race.result());
    races.tally += race.tally();
  }
  return races;
}

}  // namespace boardbench::sweep
