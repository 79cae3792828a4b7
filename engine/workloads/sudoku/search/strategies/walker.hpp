// A strategy that follows one grid at a time is a walker. Budgets, policies, curves and stopping
// are the same for all of them, and are added here.
#pragma once

#include <cstdint>
#include <memory>

#include "core/random.hpp"
#include "workloads/sudoku/search/search.hpp"
#include "workloads/sudoku/search/strategies/local_searcher.hpp"

namespace boardbench::sudoku {

class Walker {
 public:
  virtual ~Walker() = default;

  /// Takes up a puzzle that propagation has not refuted. A stop may leave the work half done.
  virtual void load(const Batch& batch, const std::stop_token& stop) = 0;

  /// Begins an attempt, which owes nothing to earlier ones.
  virtual void start(Random& random) = 0;

  /// Takes `steps` steps, or fewer if the score reaches 0, and returns how many. The path does not
  /// depend on how the steps are divided among calls.
  virtual int walk(int steps, Random& random) = 0;

  /// For a curve: takes one step at least, and none after one that changes the score.
  virtual int walk_to_change(int /*steps*/, Random& random) { return walk(1, random); }

  [[nodiscard]] virtual int collisions() const = 0;
  virtual void write(Grid& grid) const = 0;
};

/// Runs the job's restarts with `walker`, one after another.
std::unique_ptr<LocalSearcher> make_searcher(const Search& search, std::unique_ptr<Walker> walker);

}  // namespace boardbench::sudoku
