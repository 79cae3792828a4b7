// From the arguments to a checked plan and a folder to put its results in. Nothing is written
// until everything is known to be in order.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "cli/arguments.hpp"

namespace boardbench::cli {

/// Throws InputError for options that do not go together, or that differ from the sweep to resume.
plan::Plan plan_for(const Arguments& arguments, const exec::Cluster& cluster);

/// The runs that the arguments' folder lacks, or all of the plan's. It changes nothing.
std::vector<std::size_t> runs_ahead(const Arguments& arguments, const plan::Plan& plan);

/// --out, or a new folder under results/ for `sweep`, which always writes.
std::optional<std::filesystem::path> folder_for(const Arguments& arguments);

/// The command line that carries on where this one stops, quoted for a shell.
std::string resume_command(const Arguments& arguments, const std::filesystem::path& folder,
                           int ranks);

}  // namespace boardbench::cli
