#include "workloads/sudoku/search/exact/trail.hpp"

#include <algorithm>

namespace boardbench::sudoku::exact {

void Trail::load(const ExactCover& cover, const std::stop_token& stop) {
  std::vector<Need> renumbered(cover.need_limit());
  open_.clear();
  first_member_.assign(1, 0);
  for (const Need need : cover.needs()) {
    renumbered[need] = needs();
    open_.push_back(static_cast<int>(cover.candidates_for(need).size()));
    first_member_.push_back(first_member_.back() + open_.back());
  }

  std::vector<std::uint32_t> next_member = first_member_;
  members_.resize(first_member_.back());
  candidates_.clear();
  needs_of_.clear();
  needs_of_.reserve(members_.size() / 4);  // Copying the largest would delay a stop.
  for (const Need cell : cover.free_cells()) {
    if (stop.stop_requested()) return;
    for (const Candidate candidate : cover.candidates_for(cell)) {
      for (Need& need : needs_of_.emplace_back(cover.needs_of(candidate))) {
        need = renumbered[need];
        members_[next_member[need]++] = variables();
      }
      candidates_.push_back(candidate);
    }
  }

  holds_.assign(2 * candidates_.size(), 0);
  causes_.resize(variables());
  literals_.clear();
  guesses_.clear();
  propagated_ = 0;
}

void Trail::guess(Literal literal) {
  guesses_.push_back(literals_.size());
  set(literal, {});
}

void Trail::set(Literal literal, Reason reason) {
  holds_[literal] = 1;
  causes_[variable_of(literal)] = {reason, depth()};
  literals_.push_back(literal);
  for (const Need need : needs_of(variable_of(literal))) open_[need] -= weight_of(literal);
}

void Trail::back_to(int kept) {
  if (kept == depth()) return;
  propagated_ = guesses_[kept];
  for (const Literal literal : literals().subspan(propagated_)) {
    holds_[literal] = 0;
    for (const Need need : needs_of(variable_of(literal))) open_[need] += weight_of(literal);
  }
  literals_.resize(propagated_);
  guesses_.resize(kept);
}

void Trail::forget_reasons() {
  for (const Literal literal : literals_) causes_[variable_of(literal)].reason = {};
}

std::optional<Conflict> Trail::propagate(Literal literal) {
  const Variable variable = variable_of(literal);
  return literal == chosen(variable) ? strike_rivals(variable) : choose_last_candidates(variable);
}

std::optional<Conflict> Trail::strike_rivals(Variable variable) {
  const Reason reason{Reason::Kind::rival, variable};
  for (const Need need : needs_of(variable)) {
    for (const Variable rival : variables_for(need)) {
      if (holds(struck(rival)) || rival == variable) continue;
      if (holds(chosen(rival))) return Conflict{struck(rival), reason};
      set(struck(rival), reason);
    }
  }
  return std::nullopt;
}

std::optional<Conflict> Trail::choose_last_candidates(Variable variable) {
  for (const Need need : needs_of(variable)) {
    if (open_[need] != 0 && open_[need] != 1) continue;
    const Reason reason{Reason::Kind::need, need};
    if (open_[need] == 0) return Conflict{chosen(variable), reason};
    const auto is_struck = [&](Variable other) { return holds(struck(other)); };
    set(chosen(*std::ranges::find_if_not(variables_for(need), is_struck)), reason);
  }
  return std::nullopt;
}

}  // namespace boardbench::sudoku::exact
