#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "workloads/sudoku/search/exact/clauses.hpp"
#include "workloads/sudoku/search/exact/trail.hpp"

namespace boardbench::sudoku::exact {

/// Turns conflicts into clauses.
class Analysis {
 public:
  /// Traces a conflict back to the last literal of the deepest level that all of it depends on.
  void analyse(Conflict conflict, const Trail& trail, const Clauses& clauses);

  /// A clause whose literals are all false. The first is the only one of the deepest level, and the
  /// second is of the next deepest.
  [[nodiscard]] std::span<const Literal> clause() const { return clause_; }
  /// How many levels the clause spans.
  [[nodiscard]] int levels() const { return levels_; }
  /// All that took part in the conflict.
  [[nodiscard]] std::span<const Variable> involved() const { return involved_; }

 private:
  void trace(Conflict conflict, const Trail& trail, const Clauses& clauses);
  void shorten(const Trail& trail, const Clauses& clauses);
  void order(const Trail& trail);

  std::vector<Literal> clause_;
  int levels_ = 0;
  std::vector<Variable> involved_;
  std::vector<std::uint8_t> is_involved_;  ///< By variable.
};

}  // namespace boardbench::sudoku::exact
