// The one place that opens a folder for more work, and the one rule that it keeps: what a commit
// covers is never deleted or measured again. A file that is not as it was written is restored from
// the journal or set aside under a name that a warning gives, or else the folder is refused.
#pragma once

#include <vector>

#include "plan/history.hpp"
#include "store/folder.hpp"
#include "store/manifest.hpp"

namespace boardbench::store {

struct Repaired {
  plan::History history;
  std::vector<const Table*> to_rebuild{};  ///< Tables that the recording passes must write anew.
};

/// Brings every file of the folder into line with its journal, and to the present format version.
/// If it throws InputError, nothing has been changed.
Repaired repair(Folder& folder, const plan::Plan& plan);

/// Reads the inputs of a sweep that is recorded in `folder`. Its copies serve, so the originals
/// need not exist; if one does, it must be the same, and it stands in for a damaged copy.
void load_recorded_inputs(std::vector<InputFile>& inputs, const std::filesystem::path& folder,
                          const Manifest& manifest);

/// The plan of the whole sweep in a folder, or that the folder is a shard of.
plan::Plan recorded_plan(const std::filesystem::path& folder, const Manifest& manifest);

}  // namespace boardbench::store
