// All that is known about earlier format versions. Readers upgrade what they read, in memory;
// `repair` then writes it back file by file, each in one step, so a kill at any moment is harmless.
#pragma once

#include <filesystem>
#include <optional>

#include "plan/history.hpp"
#include "store/json.hpp"

namespace boardbench::store {

/// Brings the manifest of `folder` to the present version.
void upgrade_manifest(Json& manifest, const std::filesystem::path& folder);

/// The defaults of the release that wrote this version, where today's are others.
Values former_defaults(int version);

/// Whether the release that wrote this header of a run table could, if killed, leave one row that
/// no commit covers.
bool writes_rows_before_commits(std::string_view run_header);

/// Turns the records of a version 1 journal, in order, into entries. There, a run had no number, so
/// none after a lost commit can be placed.
class JournalMigration {
 public:
  static bool is_outdated(const Json& record) { return record.contains("after"); }

  /// Nothing if the record is out of sequence.
  std::optional<Json> upgrade(const Json& record);

 private:
  std::size_t commits_ = 0;
  std::size_t runs_ = 0;
  Json last_checkpoint_;
};

/// Adds to the runs of a version 1 journal what only its plan and tables say.
void complete_runs(plan::History& history, const plan::Plan& plan,
                   const std::filesystem::path& folder);

}  // namespace boardbench::store
