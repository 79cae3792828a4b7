#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "workloads/sudoku/search/exact/trail.hpp"

namespace boardbench::sudoku::exact {

/// What a search has learnt from its conflicts: in each clause, at least one literal holds. As in
/// SAT solvers since Chaff, a clause is looked at only when one of two watched literals turns
/// false. These are its first two.
class Clauses {
 public:
  void clear();

  [[nodiscard]] std::size_t size() const { return clauses_.size(); }
  [[nodiscard]] std::span<const Literal> operator[](std::uint32_t index) const {
    return std::span(literals_).subspan(clauses_[index].begin, clauses_[index].size);
  }

  /// Adds a clause of two literals or more, which were set at `levels` different levels.
  std::uint32_t add(std::span<const Literal> literals, int levels);

  /// Keeps the half that spans the fewest levels, as the SAT solver Glucose does, and renumbers it.
  void halve();

  /// Sets what follows from the clauses now that a literal holds.
  std::optional<Conflict> propagate(Literal literal, Trail& trail);

 private:
  struct Clause {
    std::uint32_t begin;
    std::uint32_t size;
    int levels;
  };
  struct Watch {
    std::uint32_t clause;
    Literal blocker;  ///< While it holds, the clause needs no look.
  };

  bool move_watch(Watch& watch, Literal failed, const Trail& trail);

  std::vector<Clause> clauses_;
  std::vector<Literal> literals_;            ///< Of each clause in turn.
  std::vector<std::vector<Watch>> watches_;  ///< By literal, up to the highest in any clause.
};

}  // namespace boardbench::sudoku::exact
