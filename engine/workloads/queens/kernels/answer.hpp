#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/tasks.hpp"
#include "workloads/queens/kernels/problem.hpp"

namespace boardbench::queens {

struct Answer {
  std::uint64_t solutions = 0;
  std::vector<std::uint64_t> first_row;   ///< By column; empty if the kernel does not count them.
  std::optional<std::uint64_t> distinct;  ///< Solutions up to symmetry, if the job asks for them.
};

/// What the sum of all of a job's tasks says.
Answer read_answer(const Problem& problem, const Tally& tally);

/// Why the sum of all of a job's tasks is wrong, or nothing if it passes every check.
std::optional<std::string> find_fault(const Problem& problem, const Tally& tally);

}  // namespace boardbench::queens
