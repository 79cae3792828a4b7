#include "workloads/sudoku/search/exact/clauses.hpp"

#include <algorithm>
#include <utility>

namespace boardbench::sudoku::exact {

void Clauses::clear() {
  for (const Clause& clause : clauses_) {
    watches_[literals_[clause.begin]].clear();
    watches_[literals_[clause.begin + 1]].clear();
  }
  clauses_.clear();
  literals_.clear();
}

std::uint32_t Clauses::add(std::span<const Literal> literals, int levels) {
  const auto index = static_cast<std::uint32_t>(size());
  clauses_.push_back({static_cast<std::uint32_t>(literals_.size()),
                      static_cast<std::uint32_t>(literals.size()), levels});
  literals_.insert(literals_.end(), literals.begin(), literals.end());
  watches_.resize(std::max<std::size_t>(watches_.size(), std::ranges::max(literals) + 1));
  watches_[literals[0]].push_back({index, literals[1]});
  watches_[literals[1]].push_back({index, literals[0]});
  return index;
}

void Clauses::halve() {
  std::vector<Clause> clauses = clauses_;
  const std::vector<Literal> literals = literals_;
  clear();
  std::ranges::sort(clauses, {},
                    [](const Clause& clause) { return std::pair(clause.levels, ~clause.begin); });
  for (const Clause& clause : std::span(clauses).first(clauses.size() / 2)) {
    add(std::span(literals).subspan(clause.begin, clause.size), clause.levels);
  }
}

std::optional<Conflict> Clauses::propagate(Literal literal, Trail& trail) {
  const Literal failed = opposite(literal);
  if (failed >= watches_.size()) return std::nullopt;
  std::vector<Watch>& watches = watches_[failed];
  for (std::size_t index = 0; index < watches.size();) {
    Watch& watch = watches[index];
    if (!trail.holds(watch.blocker) && move_watch(watch, failed, trail)) {
      watch = watches.back();
      watches.pop_back();
      continue;
    }
    ++index;
    if (trail.holds(watch.blocker)) continue;
    const Reason reason{Reason::Kind::clause, watch.clause};
    if (trail.fails(watch.blocker)) return Conflict{watch.blocker, reason};
    trail.set(watch.blocker, reason);
  }
  return std::nullopt;
}

/// Makes the other watched literal the blocker. Unless that holds, it looks for a literal that is
/// not false to watch in place of `failed`, and returns whether it found one.
bool Clauses::move_watch(Watch& watch, Literal failed, const Trail& trail) {
  const Clause& clause = clauses_[watch.clause];
  const std::span literals = std::span(literals_).subspan(clause.begin, clause.size);
  watch.blocker = literals[0] ^ literals[1] ^ failed;
  if (trail.holds(watch.blocker)) return false;
  for (Literal& other : literals.subspan(2)) {
    if (trail.fails(other)) continue;
    literals[0] = watch.blocker;
    literals[1] = std::exchange(other, failed);
    watches_[literals[1]].push_back(watch);
    return true;
  }
  return false;
}

}  // namespace boardbench::sudoku::exact
