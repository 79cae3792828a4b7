// The job that generates puzzles, with the pass that checks and records them.
#pragma once

#include <memory>

#include "core/job.hpp"
#include "workloads/puzzles/maker.hpp"

namespace boardbench::puzzles {

inline constexpr std::string_view method_name = "minimal";
inline constexpr std::string_view any_difficulty = "any";

const Table& puzzles_table();

std::unique_ptr<Job> make_job(const Recipe& recipe, bool fresh_seed);

}  // namespace boardbench::puzzles
