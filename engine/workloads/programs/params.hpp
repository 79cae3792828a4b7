// `--param NAME=LIST`: sweep axes that the user names.
#pragma once

#include <string>
#include <vector>

#include "core/option.hpp"
#include "core/row.hpp"

namespace boardbench::programs {

struct Param {
  std::string name;
  std::vector<Cell> values;  ///< Each one's text is exactly what was typed.
};

using Params = std::vector<Param>;

Option param_option();

/// The block's params. Throws InputError for one that is malformed.
Params read_params(const Values& values);

/// The names that may stand in braces: size, threads, seed and the params.
Words placeholder_names(const Params& params);

/// A row for each choice of one value of every param, the last varying fastest. With no params
/// there is one, which is empty. Throws InputError if there are too many.
std::vector<Row> combinations_of(const Params& params);

}  // namespace boardbench::programs
