// An audit after the count is a resumed sweep whose jobs have a longer checking pass. So it is
// committed, stopped, continued and spread over ranks as any pass is, and it measures nothing.
#pragma once

#include <filesystem>
#include <optional>

#include "cli/arguments.hpp"
#include "store/store.hpp"

namespace boardbench::cli {

/// Makes the request of `audit DIR`: to resume that folder's sweep, on all of this machine.
void read_folder_to_audit(Arguments& arguments);

/// The percentage that `audit` asks for, or that `--resume` does with another `--audit` than the
/// recorded one. The request gets the recorded one back.
std::optional<double> take_later_audit(const Arguments& arguments, const store::Manifest& recorded,
                                       plan::Request& request);

/// Throws InputError unless the folder's runs are over, and some job has an audit.
void check_can_be_audited(const Arguments& arguments, const plan::Plan& plan);

/// Opens the passes again if the plan asks for another later audit than the folder did.
void begin_later_audit(const plan::Plan& plan, store::Store& store,
                       const std::filesystem::path& folder);

}  // namespace boardbench::cli
