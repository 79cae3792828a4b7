// The parts that a job of independent restarts and a race have in common.
#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/job.hpp"
#include "workloads/sudoku/puzzle_sets.hpp"
#include "workloads/sudoku/search/restart.hpp"
#include "workloads/sudoku/search/search.hpp"

namespace boardbench::sudoku {

constexpr std::string_view name_of(Policy policy) {
  return policy_names[static_cast<std::size_t>(policy)];
}
constexpr std::string_view name_of(Outcome outcome) {
  return outcome_names[static_cast<std::size_t>(outcome)];
}

/// Puzzles that are made before the first run of any job that shares them.
struct GeneratedPuzzles {
  int percent_given = 0;
  std::vector<Puzzle> puzzles;
  std::atomic<std::uint64_t> made = 0;
};

/// A search, and what the options say about it beyond that.
struct Study {
  Search search;
  std::string instance = "empty";
  std::uint64_t puzzles = 1;
  std::shared_ptr<GeneratedPuzzles> generated;  ///< If set, it holds `search.puzzles`.
  bool fresh_seed = false;
  bool race = false;
  std::uint64_t rows = 0;  ///< How many restarts the recording pass covers.
  std::uint64_t curves = 0;
  bool shares_out_curves = true;  ///< Before format 3, they all went to the first restarts.
  Row method_options;             ///< The parameters and budgets that were asked for.

  /// Puzzles that are yet to be generated are its own, and those of its copies.
  void take(const PuzzleSet& set);

  [[nodiscard]] std::uint64_t all_restarts() const { return puzzles * search.restarts; }
  /// Where a puzzle starts in its file, if it has one.
  [[nodiscard]] std::optional<int> line_of(std::uint64_t puzzle) const;
  /// "4", or "4 on line 5".
  [[nodiscard]] std::string name_of_puzzle(std::uint64_t puzzle) const;
  /// A puzzle's first restarts get its share of the curves: those with flat numbers below this.
  [[nodiscard]] std::uint64_t end_of_curves(std::uint64_t puzzle) const;

  /// Gives the job that holds this study its names, its question and its preparation.
  void describe(Job& job) const;
  [[nodiscard]] Row answer(const RunRecord& run) const;
  /// The listed cells for `tries` restarts or races.
  [[nodiscard]] Row list_totals(const Totals& totals, std::uint64_t tries) const;
};

std::optional<std::string> find_invalid_grids(const Totals& totals);

}  // namespace boardbench::sudoku
