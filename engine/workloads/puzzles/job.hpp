#pragma once

#include <memory>

#include "core/job.hpp"
#include "workloads/puzzles/series.hpp"

namespace boardbench::puzzles {

inline constexpr std::string_view method_name = "minimal";
inline constexpr std::string_view any_difficulty = "any";

std::unique_ptr<Job> make_job(const Series& series, bool fresh_seed);

}  // namespace boardbench::puzzles
