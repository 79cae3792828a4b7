#include "workloads/queens/kernels/answer.hpp"

#include <fmt/format.h>

#include <numeric>

#include "workloads/queens/kernels/published.hpp"
#include "workloads/queens/kernels/slots.hpp"
#include "workloads/queens/kernels/turns.hpp"

namespace boardbench::queens {

Answer read_answer(const Problem& problem, const Tally& tally) {
  Answer answer;
  answer.solutions = tally[total_slot];
  if (problem.kernel->counts_first_row) {
    answer.first_row.assign(tally.slots.begin(), tally.slots.begin() + problem.size);
  }
  if (problem.distinct) answer.distinct = unchanged_solutions(problem.size, tally) / symmetries;
  return answer;
}

std::optional<std::string> find_fault(const Problem& problem, const Tally& tally) {
  const Answer answer = read_answer(problem, tally);
  if (const auto total = published_total(problem.size); total && *total != answer.solutions) {
    return fmt::format("counted {} solutions, but the published total is {}", answer.solutions,
                       *total);
  }
  const std::uint64_t by_column = std::reduce(answer.first_row.begin(), answer.first_row.end());
  if (problem.kernel->counts_first_row && by_column != answer.solutions) {
    return fmt::format("counted {} solutions, but the first-row counts add up to {}",
                       answer.solutions, by_column);
  }
  const std::uint64_t unchanged = unchanged_solutions(problem.size, tally);
  if (problem.distinct && unchanged % symmetries != 0) {
    return fmt::format(
        "the symmetries leave {} solutions unchanged in all, which is not a multiple of {}",
        unchanged, symmetries);
  }
  const auto distinct = published_distinct(problem.size);
  if (answer.distinct && distinct && *answer.distinct != *distinct) {
    return fmt::format("counted {} distinct solutions, but the published number is {}",
                       *answer.distinct, *distinct);
  }
  return std::nullopt;
}

}  // namespace boardbench::queens
