// The options that belong to no workload.
#pragma once

#include <string>
#include <string_view>

#include "core/workload.hpp"

namespace boardbench::plan {

inline constexpr Number max_runs = 100'000;
inline constexpr Number max_shards = 100'000;

/// Those that say how a block's jobs are run, and those of the whole sweep.
const Options& general_options();

/// The workload's own options and the measuring ones: all that a block can hold.
std::vector<const Option*> block_options(const Workload& workload);

/// Null if there is no such option.
const Option* find_block_option(std::string_view name, const Workload& workload);
const Option* find_sweep_option(std::string_view name);

/// Null if there is no such workload.
const Workload* find_workload(std::string_view name, Workloads workloads);

/// What the option takes, in words: "a whole number from 1 to 28".
std::string allowed(const Option& option);

}  // namespace boardbench::plan
