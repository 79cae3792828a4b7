// The file of `--answers`: a CSV with the columns `problem` and `answer`.
#pragma once

#include <map>
#include <string>

#include "core/workload.hpp"

namespace boardbench::programs {

/// The right answers, by the paths of their problems.
using Answers = std::map<std::string, std::string>;

/// Adds the file's answers. It may be as a spreadsheet saves it: with commas, semicolons or tabs,
/// with a title above the header, and with other columns. A row with an empty answer gives none.
/// Throws an InputError that names the line, as for a row that fits no problem, or several.
void read_answers(const InputFile& file, const Words& problems, Answers& answers);

}  // namespace boardbench::programs
