#include "workloads/sudoku/search/parameters.hpp"

#include <array>

namespace boardbench::sudoku {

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
