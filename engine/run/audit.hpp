// Auditing a count after it has finished. The plan gives its jobs a longer checking pass, which is
// committed, stopped, continued and spread over ranks as any pass is.
#pragma once

#include <filesystem>
#include <optional>

#include "store/manifest.hpp"
#include "store/store.hpp"

namespace boardbench::run {

/// Puts in the environment the percentage that `boardbench audit` asks for, or that `--resume` does
/// with another `--audit` than the recorded one. The request gets the recorded `--audit` back.
void plan_later_audit(std::optional<double> percent, const store::Manifest& recorded,
                      plan::Request& request, plan::Environment& environment);

/// Throws InputError unless the folder's runs are over, and some job has an audit.
void check_can_be_audited(const plan::Plan& plan, const std::filesystem::path& path);

/// Opens the passes again if the plan asks for another later audit than the folder did.
void begin_later_audit(const plan::Plan& plan, store::Store& store,
                       const std::filesystem::path& folder);

}  // namespace boardbench::run
