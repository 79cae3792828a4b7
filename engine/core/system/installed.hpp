#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

namespace boardbench {

/// A module or helper that comes with the program: beside it in a build folder, and under the
/// library folder once installed.
std::optional<std::filesystem::path> find_installed(std::string_view name);

/// The same, or an InputError that names the file and where it belongs.
std::filesystem::path require_installed(std::string_view name);

}  // namespace boardbench
