#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <stop_token>

#include "workloads/sudoku/search/exact/analysis.hpp"
#include "workloads/sudoku/search/exact/guesser.hpp"
#include "workloads/sudoku/search/exact/solver.hpp"
#include "workloads/sudoku/search/policy.hpp"

namespace boardbench::sudoku::exact {

/// The solver for any shape, with one lane. It treats what propagation leaves as an exact cover,
/// and learns a clause from each conflict, as SAT solvers do, so that it does not fail again for
/// the same cause.
class CoverSolver final : public Solver {
 public:
  explicit CoverSolver(Shape shape) : propagator_(shape), cover_(shape) {}

  bool serve(Client& client, const std::stop_token& stop) override;

  /// After a stop the answer means nothing.
  Answer answer(const Question& question, const std::stop_token& stop);

 private:
  bool load(const std::stop_token& stop);
  bool advance();
  std::optional<Conflict> propagate();
  void learn(Conflict conflict);
  bool leave_branch();
  void start_attempt();
  void write(Grid& grid) const;

  Propagator propagator_;
  ExactCover cover_;
  Trail trail_;
  Clauses clauses_;
  Analysis analysis_;
  Guesser guesser_;

  Question question_;
  Answer answer_;
  AttemptSchedule attempts_{Policy::none, 0};
  std::uint64_t conflicts_left_ = 0;  ///< Of this attempt.
  std::size_t clause_limit_ = 0;
  int floor_ = 0;  ///< The guesses that only `leave_branch` may undo.
};

}  // namespace boardbench::sudoku::exact
