#pragma once

#include <span>
#include <string_view>

namespace boardbench::sudoku {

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

}  // namespace boardbench::sudoku
