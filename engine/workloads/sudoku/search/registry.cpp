#include "workloads/sudoku/search/registry.hpp"

#include <algorithm>
#include <array>

#include "workloads/sudoku/search/strategies/strategies.hpp"

namespace boardbench::sudoku {

std::span<const Strategy> strategies() {
  static constexpr std::array rows{
      Strategy{.name = "climb",
               .summary = "random swaps within a box, undone if the score rises",
               .revision = 1,
               .budgets = climb_budgets,
               .make_searcher = make_climb},
      Strategy{.name = "scan",
               .summary = "the swaps of climb in a fixed order, one restart in each vector lane",
               .revision = 1,
               .vectorised = true,
               .can_race = false,
               .takes_givens = false,
               .takes_policy = false,
               .only_size = 9,
               .budgets = scan_budgets,
               .shortest_block = scan_shortest_block,
               .make_searcher = make_scan},
      Strategy{.name = "anneal",
               .summary = "the swaps of climb with a cooling schedule",
               .revision = 1,
               .budgets = anneal_budgets,
               .make_searcher = make_anneal},
      Strategy{.name = "tabu",
               .summary = "propagation, then weighted tabu search over the candidates",
               .revision = 1,
               .budgets = tabu_budgets,
               .make_searcher = make_tabu},
      Strategy{.name = "exact",
               .summary = "a complete search, which counts solutions or proves that there is none",
               .revision = 1,
               .complete = true,
               .vectorised = true,
               .takes_policy = false,
               .budgets = exact_budgets,
               .shortest_block = exact_shortest_block,
               .make_searcher = make_exact},
  };
  return rows;
}

const Strategy* find_strategy(std::string_view name) {
  const auto row = std::ranges::find(strategies(), name, &Strategy::name);
  return row == strategies().end() ? nullptr : &*row;
}

std::span<const Parameter> parameters() {
  static constexpr std::array<Parameter, 5> rows{{
      {"temperature", "anneal", &Parameters::temperature, 0.01, 100,
       "Starting temperature, in collisions"},
      {"cooling", "anneal", &Parameters::cooling, 0.01, 1,
       "Factor on the temperature after each chain of steps"},
      {"reheat-below", "anneal", &Parameters::reheat_below, 0, 100,
       "Temperature below which the cooling starts again; 0 for never"},
      {"tabu-tenure", "tabu", &Parameters::tabu_tenure, 0, 1000,
       "Most steps for which a cell may not take back the digit it gave up"},
      {"weight-gain", "tabu", &Parameters::weight_gain, 0, 20,
       "How fast a constraint gains weight while it is costly to meet"},
  }};
  return rows;
}

}  // namespace boardbench::sudoku
