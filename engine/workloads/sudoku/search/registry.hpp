// The strategies and their parameters. Options, `info`, tests and benchmarks read these two lists.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string_view>

#include "core/isa.hpp"
#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku {

struct Search;
class Searcher;

/// The strategies' tunables. `parameters()` describes each.
struct Parameters {
  double temperature = 0.8;
  double cooling = 0.9;
  double reheat_below = 0.25;
  double tabu_tenure = 2;
  double weight_gain = 0.5;
};

struct Parameter {
  std::string_view name;  ///< The flag and the config key.
  std::string_view strategy;
  double Parameters::*value;
  double min;  ///< Inclusive, like `max`.
  double max;
  std::string_view help;
};

std::span<const Parameter> parameters();

/// Default budgets, in steps.
struct Budgets {
  std::uint64_t empty_grid = 0;  ///< For a restart without givens.
  std::uint64_t puzzle = 0;      ///< For a restart with givens.
  std::uint64_t attempt = 0;     ///< The unit of a restart policy.
};

struct Strategy {
  std::string_view name;
  std::string_view summary;
  int revision = 1;  ///< Raised whenever the task numbering or a restart's result changes.
  /// It tries every possibility, so it counts solutions and refutes any puzzle that has none. It
  /// has no collision score. The others are local searches.
  bool complete = false;
  bool vectorised = false;
  bool can_race = true;
  bool takes_givens = true;
  bool takes_policy = true;
  int only_size = 0;  ///< 0 if it takes every size and every shape of box.
  Budgets (*budgets)(Shape) = nullptr;
  /// The fewest restarts of a task that keep the lanes busy, or 1 if the job uses no lanes.
  std::uint64_t (*shortest_block)(const Search&) = [](const Search&) { return std::uint64_t{1}; };
  std::unique_ptr<Searcher> (*make_searcher)(const Search&, Isa) = nullptr;
};

std::span<const Strategy> strategies();

/// The strategy of that name, or null.
const Strategy* find_strategy(std::string_view name);

}  // namespace boardbench::sudoku
