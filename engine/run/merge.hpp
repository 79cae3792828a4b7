// `boardbench merge`: adding the folders of a set of shards up into one results folder.
#pragma once

#include <filesystem>
#include <stop_token>
#include <vector>

#include "run/sweep.hpp"

namespace boardbench::run {

struct Merged {
  plan::Plan plan;
  Outcome outcome;
};

/// Adds up a whole set of finished shards, given one by one or by their parent folder, into an
/// ordinary results folder at `out`. The shards are only read. Throws InputError, before anything
/// is written, unless they belong together. A merge that fails, or is stopped, throws and leaves
/// nothing behind.
Merged merge(const std::vector<std::filesystem::path>& shards, const std::filesystem::path& out,
             Workloads workloads, ChangedFiles files = ChangedFiles::refused,
             const std::stop_token& stop = {});

}  // namespace boardbench::run
