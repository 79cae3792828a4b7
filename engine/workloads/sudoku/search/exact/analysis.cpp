#include "workloads/sudoku/search/exact/analysis.hpp"

#include <algorithm>
#include <utility>

namespace boardbench::sudoku::exact {
namespace {

/// Whether `test` holds for every variable of a reason. The one that it explains may be among them.
template <typename Test>
bool all_in(Reason reason, const Trail& trail, const Clauses& clauses, Test test) {
  switch (reason.kind) {
    case Reason::Kind::rival:
      return test(reason.index);
    case Reason::Kind::need:
      return std::ranges::all_of(trail.variables_for(reason.index), test);
    case Reason::Kind::clause:
      return std::ranges::all_of(clauses[reason.index], test, variable_of);
    default:
      return false;
  }
}

}  // namespace

void Analysis::analyse(Conflict conflict, const Trail& trail, const Clauses& clauses) {
  is_involved_.resize(trail.variables());
  involved_.clear();
  trace(conflict, trail, clauses);
  shorten(trail, clauses);
  order(trail);
  for (const Variable variable : involved_) is_involved_[variable] = 0;
}

/// Replaces the newest literal of the deepest level by its reason, until one is left.
void Analysis::trace(Conflict conflict, const Trail& trail, const Clauses& clauses) {
  clause_.assign(1, 0);
  int of_deepest_level = 0;
  const auto involve = [&](Variable variable) {
    if (trail.level(variable) == 0 || std::exchange(is_involved_[variable], 1) != 0) return true;
    involved_.push_back(variable);
    if (trail.level(variable) == trail.depth()) {
      ++of_deepest_level;
    } else {
      clause_.push_back(trail.holds(chosen(variable)) ? struck(variable) : chosen(variable));
    }
    return true;
  };
  involve(variable_of(conflict.literal));
  auto newest = trail.literals().end();
  for (Reason reason = conflict.reason;; reason = trail.reason(variable_of(*newest))) {
    all_in(reason, trail, clauses, involve);
    while (is_involved_[variable_of(*--newest)] == 0) continue;
    if (--of_deepest_level == 0) break;
  }
  clause_.front() = opposite(*newest);
}

/// Drops the literals that are false only because others of the clause are.
void Analysis::shorten(const Trail& trail, const Clauses& clauses) {
  const auto is_covered = [&](Variable variable) {
    return is_involved_[variable] != 0 || trail.level(variable) == 0;
  };
  const auto is_implied = [&](Literal literal) {
    return all_in(trail.reason(variable_of(literal)), trail, clauses, is_covered);
  };
  clause_.erase(std::remove_if(clause_.begin() + 1, clause_.end(), is_implied), clause_.end());
}

void Analysis::order(const Trail& trail) {
  const auto level = [&](Literal literal) { return trail.level(variable_of(literal)); };
  std::ranges::sort(clause_, {},
                    [&](Literal literal) { return std::pair(-level(literal), literal); });
  levels_ = 1;
  for (std::size_t index = 1; index < clause_.size(); ++index) {
    levels_ += level(clause_[index]) != level(clause_[index - 1]);
  }
}

}  // namespace boardbench::sudoku::exact
