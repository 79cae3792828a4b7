// Files that are named by patterns, as in `--problems 'cnf/*.cnf'`.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/option.hpp"

namespace boardbench::plan {

/// The files that the patterns give, each once. A pattern has a shell's `*`, `?`, `[...]` and `~`,
/// and `**/` for any depth of folders. One without wildcards gives its file, even if that is
/// absent. Throws an InputError that starts with `label` for a pattern that matches no file.
Words find_files(const Words& patterns, std::string_view label);

/// The pattern that gives this path and no other.
std::string as_pattern(std::string_view path);

/// Makes the patterns in a config start from the config's folder.
Words anchor_patterns(Words patterns, const std::filesystem::path& config);

}  // namespace boardbench::plan
