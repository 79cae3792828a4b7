// Reading the folders of a sharded sweep, making sure that they belong together, and adding them
// up.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "plan/history.hpp"

namespace boardbench::store {

/// The little that is kept of each shard, since there may be a hundred thousand.
struct ShardFolder {
  std::filesystem::path path;
  Shard shard;
  plan::Extents extents;
  std::string machine_json;
};

struct ShardSet {
  plan::Plan plan;                  ///< Of the whole sweep.
  std::vector<ShardFolder> shards;  ///< By index.
  plan::History sum;                ///< Its runs and passes; their answers are not judged yet.
  Words platforms_json;
};

/// Throws an InputError that names any missing, repeated, unfinished, damaged or foreign shard.
ShardSet read_shards(const std::vector<std::filesystem::path>& folders, Workloads workloads,
                     ChangedFiles files = ChangedFiles::refused);

}  // namespace boardbench::store
