// The untimed pass that checks a job's puzzles, grades them and turns them into text.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/pass.hpp"
#include "core/row.hpp"
#include "core/shard.hpp"
#include "workloads/puzzles/series.hpp"

namespace boardbench::puzzles {

enum class Style : std::uint8_t { csv, drawn, one_line };

const Table& puzzles_table();

/// Covers the shard's part of the first `count` puzzles.
std::unique_ptr<Pass> make_puzzle_pass(std::uint64_t job, const Series& series, std::uint64_t count,
                                       Style style, Shard shard);

}  // namespace boardbench::puzzles
