// The untimed pass that checks a job's puzzles, grades them and turns them into text.
#pragma once

#include <memory>

#include "core/parts.hpp"
#include "workloads/puzzles/repeats.hpp"
#include "workloads/puzzles/series.hpp"

namespace boardbench::puzzles {

const Table& puzzles_table();

/// The puzzles that a pass covers, and what it makes of them.
struct Batch {
  std::uint64_t job = 0;
  std::uint64_t count = 0;  ///< The first so many, or the shard's part of them.
  Shard shard{};
  const ShowRequest* shown = nullptr;  ///< Null for the rows of the table.
};

/// It starts `repeats` anew, and notes its puzzles there.
std::unique_ptr<Pass> make_puzzle_pass(const Series& series, const Batch& batch, Repeats& repeats);

}  // namespace boardbench::puzzles
