// The user's files.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "plan/request.hpp"

namespace boardbench::plan {

/// The files that the blocks name, each once, in order of appearance. Nothing is read yet.
std::vector<InputFile> list_inputs(const std::vector<Block>& blocks);

/// All of a file. Throws InputError if it cannot be read or is longer than `max_mebibytes`.
std::string read_input(const std::filesystem::path& path, std::size_t max_mebibytes = 256);

}  // namespace boardbench::plan
