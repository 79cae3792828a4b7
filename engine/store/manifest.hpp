// The manifest says what a sweep is to do, and where and by which builds it was done.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "exec/threads/machine.hpp"
#include "plan/plan.hpp"

namespace boardbench::store {

/// What a manifest is read back for.
struct Manifest {
  std::vector<plan::Block> blocks;  ///< The resolved plan, as written.
  plan::Request request;  ///< The same plan, ready to run again on the folder's copies of inputs.
  plan::Environment environment;
  Values former_defaults;  ///< Those of the release that made the plan, where they were others.
  std::optional<Shard> shard;
  std::map<std::string, std::uint32_t> input_checksums;  ///< By the name of the copy.
  std::string machine_json;
  std::optional<std::map<std::string, std::string>> thread_variables;  ///< From format 4 on.
  Words platforms_json;
  std::optional<std::string> upgraded_text;  ///< If it is of an earlier format version.
};

/// For the results folder `home`. Paths in the plan are written relative to it, so that a published
/// folder does not reveal where it was made. Without a folder they stay as they are.
std::string manifest_text(const plan::Plan& plan, const exec::Cluster& cluster,
                          const std::filesystem::path& home = {});

/// `machines` and `platforms` are those of the shards, as their manifests have them.
std::string merged_manifest_text(const plan::Plan& plan, const Words& machines,
                                 const Words& platforms, const std::filesystem::path& home);

/// Throws InputError if the text is no manifest, or one of a newer format.
Manifest parse_manifest(const std::string& text, const std::filesystem::path& path,
                        Workloads workloads);
Manifest read_manifest(const std::filesystem::path& path, Workloads workloads);

/// Blocks alone, resolved or not, as text and back.
std::string blocks_text(const std::vector<plan::Block>& blocks);
std::vector<plan::Block> parse_blocks(const std::string& text, Workloads workloads);

/// The number of this build on this processor in the folder's manifest, which is added if need be.
int register_platform(const std::filesystem::path& folder, const exec::Machine& machine);

/// Notes in the folder's manifest where and why `--repeat auto` stopped.
void note_last_round(const std::filesystem::path& folder, int round, std::string_view ended_by);

/// Notes there that fewer runs are wanted than were planned.
void note_planned_runs(const std::filesystem::path& folder, std::size_t runs);

/// Notes there the fingerprints of the programs that carry the work on.
void note_fingerprints(const std::filesystem::path& folder, const plan::Environment& environment);

/// Notes there how much of its finished counts is to be audited.
void note_later_audit(const std::filesystem::path& folder, double percent);

/// The checksum of an input file, which its line ends do not change.
std::uint32_t input_checksum(std::string_view text);

/// The present time in UTC, in a format of strftime.
std::string utc_now(const char* format);

}  // namespace boardbench::store
