// A search is the work of one job: which restarts there are, how they fall into tasks, and what
// their tally holds.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "core/tasks.hpp"
#include "workloads/sudoku/search/grid.hpp"
#include "workloads/sudoku/search/policy.hpp"
#include "workloads/sudoku/search/registry.hpp"
#include "workloads/sudoku/search/searcher.hpp"

namespace boardbench::sudoku {

/// Restarts of one strategy on each of some puzzles. They have flat numbers:
/// puzzle * restarts + restart.
struct Search {
  Shape shape;
  const Strategy* strategy = nullptr;
  std::uint64_t seed = 0;
  std::uint64_t restarts = 0;         ///< For each puzzle.
  std::uint64_t max_steps = 0;        ///< For each restart, all its attempts together.
  std::uint64_t count_solutions = 1;  ///< A complete strategy ends at this many.
  Policy policy = Policy::none;
  std::uint64_t policy_steps = 0;
  Parameters parameters;
  std::shared_ptr<const std::vector<Puzzle>> puzzles;  ///< Null for the one empty grid.
};

/// The givens of a job's restarts, by flat number.
class Givens {
 public:
  explicit Givens(const Search& search)
      : puzzles_(search.puzzles), restarts_(search.restarts), empty_grid_(search.shape) {}

  [[nodiscard]] const Grid& of(std::uint64_t restart) const {
    return puzzles_ ? (*puzzles_)[restart / restarts_].givens : empty_grid_;
  }

  /// The first restart of the next puzzle.
  [[nodiscard]] std::uint64_t end_of_puzzle(std::uint64_t restart) const {
    return (restart / restarts_ + 1) * restarts_;
  }

 private:
  std::shared_ptr<const std::vector<Puzzle>> puzzles_;
  std::uint64_t restarts_;
  Grid empty_grid_;
};

/// Generous, yet a hopeless restart ends in reasonable time.
std::uint64_t default_max_steps(const Strategy& strategy, Shape shape, bool has_givens);
std::uint64_t default_policy_steps(const Strategy& strategy, Shape shape);

/// Blocks of consecutive restarts. It takes constant time and keeps a copy of the job. `visit`, if
/// not null, sees each restart as it ends, on the thread that ran it.
std::unique_ptr<TaskList> split(const Search& search, const Visitor& visit = nullptr);

/// The flat numbers of a task's restarts.
Range restarts_of(const Search& search, std::uint64_t task);
/// The task that holds the restart with this flat number.
std::uint64_t task_of(const Search& search, std::uint64_t restart);

struct Totals {
  std::uint64_t restarts = 0;
  std::uint64_t solved = 0;
  std::uint64_t unsolvable = 0;
  std::uint64_t steps = 0;
  std::uint64_t checksum = 0;
  std::uint64_t invalid = 0;  ///< Called solved, but failed verification.
  std::uint64_t solutions = 0;

  bool operator==(const Totals&) const = default;
};

Totals read_totals(const Tally& tally);
Tally to_tally(const Totals& totals);

}  // namespace boardbench::sudoku
