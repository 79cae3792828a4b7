#include "workloads/sudoku/search/strategies/exact_cover.hpp"

#include <algorithm>
#include <numeric>

#include "workloads/sudoku/search/units.hpp"

namespace boardbench::sudoku {

static_assert(4 * max_size * max_size <= UINT16_MAX);

ExactCover::ExactCover(Shape shape) : first_candidate_(4 * shape.cells() + 1) {
  const auto before_first_need = [&](int unit) {
    return static_cast<std::uint16_t>(shape.cells() + unit * shape.size() - 1);
  };
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const auto [row, column, box] = units_of(shape, cell);
    unit_needs_.push_back(
        {before_first_need(row), before_first_need(column), before_first_need(box)});
  }
}

/// Calls `action(need, candidate)` for each candidate of a free cell and each need that it meets.
template <typename Action>
void ExactCover::for_each_pair(const Candidates& candidates, const std::stop_token& stop,
                               Action action) const {
  for (std::size_t cell = 0; cell < candidates.size() && !stop.stop_requested(); ++cell) {
    if (!candidates[cell].has_several()) continue;
    for (const Digit digit : candidates[cell]) {
      const Candidate candidate{static_cast<std::uint16_t>(cell), digit};
      for (const Need need : needs_of(candidate)) action(need, candidate);
    }
  }
}

// A counting sort, which fills each need's stretch from its end.
void ExactCover::load(const Candidates& candidates, const std::stop_token& stop) {
  std::ranges::fill(first_candidate_, 0);
  for_each_pair(candidates, stop, [&](Need need, Candidate) { ++first_candidate_[need]; });
  if (stop.stop_requested()) return;
  needs_.clear();
  for (Need need = 0; need < need_limit(); ++need) {
    if (first_candidate_[need] > 0) needs_.push_back(need);
  }
  std::partial_sum(first_candidate_.begin(), first_candidate_.end(), first_candidate_.begin());
  candidates_.resize(first_candidate_.back());
  for_each_pair(candidates, stop, [&](Need need, Candidate candidate) {
    candidates_[--first_candidate_[need]] = candidate;
  });
}

}  // namespace boardbench::sudoku
