// A race: one walker on each thread, all on one puzzle, until the first solves it. Which walker
// that is depends on the machine, so this is the one result that a seed does not fix.
#pragma once

#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "driver/driver.hpp"
#include "sweep/plan/job.hpp"
#include "workloads/sudoku/search/restart.hpp"

namespace boardbench::sweep {

struct RaceResult {
  sudoku::Outcome outcome = sudoku::Outcome::unsolved;
  std::optional<std::uint64_t> winner;
  std::optional<std::uint64_t> steps;
  double seconds = 0;
};

struct Races {
  std::vector<RaceResult> by_puzzle;  ///< Short of the job's puzzles if the run was stopped.
  Tally tally;                        ///< Of the winners.
  driver::Timing timing;
};

/// Each repeat of a race has a seed of its own, the same at every thread count.
std::uint64_t race_seed(const SudokuWork& work, int repeat);

/// Races on each of the job's puzzles in turn.
Races run_races(const SudokuWork& work, int repeat, const driver::Team& team,
                const std::stop_token& stop, const driver::Clock& clock);

}  // namespace boardbench::sweep
