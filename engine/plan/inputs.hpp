// Reads the files that the user names: configs, and the inputs that a results folder keeps.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "plan/request.hpp"

namespace boardbench::plan {

/// Reads a TOML config. Every fault is reported with its file and line.
Request read_config(const std::filesystem::path& path, Workloads workloads);

/// Makes the paths in a value from a config relative to the config's folder.
Value anchor_paths(const Option& option, Value value, const std::filesystem::path& config);

/// The files that the blocks name, each once, in order of appearance. Nothing is read yet.
std::vector<InputFile> list_inputs(const std::vector<Block>& blocks);

/// All of a file. Throws InputError if it cannot be read or is longer than `max_mebibytes`.
std::string read_input(const std::filesystem::path& path, std::size_t max_mebibytes = 256);

}  // namespace boardbench::plan
