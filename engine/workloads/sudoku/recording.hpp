// The untimed pass that turns a job's restarts into text.
#pragma once

#include <memory>

#include "workloads/sudoku/study.hpp"

namespace boardbench::sudoku {

enum class Style { csv, drawn, one_line };

/// Covers the shard's part of the job's first `restarts`. As CSV it gives restart rows and curve
/// rows, and otherwise one text.
std::unique_ptr<Pass> make_restart_pass(const Job& job, const Study& study, std::uint64_t restarts,
                                        Style style, Shard shard);

}  // namespace boardbench::sudoku
