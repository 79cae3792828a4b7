// The folder that takes a sweep's results, and the commands that go on from there.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/arguments.hpp"

namespace boardbench::cli {

/// An unused name under results/, after the config or the workload and the present time.
std::filesystem::path new_folder_for(const Arguments& arguments);

/// --out, or a new folder for `sweep`, which always writes.
std::optional<std::filesystem::path> folder_for(const Arguments& arguments);

/// The command line that carries on where this one stops, quoted for a shell.
std::string resume_command(const Arguments& arguments, const std::filesystem::path& folder,
                           int ranks);

/// Says where the results are, and what makes their report.
void announce_results(const std::filesystem::path& folder);

}  // namespace boardbench::cli
