// `--param NAME=LIST`: values to sweep, under a name that the user chose.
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

/// The block's params. Throws InputError for one that is malformed.
Params read_params(const Values& values);

/// The names of the params that `--question` lists. Throws InputError if it lists another name.
Words question_params(const Values& values, const Params& params);

/// A row for each choice of one value of every param, the last varying fastest. With no params
/// there is one, which is empty. Throws InputError if there are too many.
std::vector<Row> combinations_of(const Params& params);

}  // namespace boardbench::programs
