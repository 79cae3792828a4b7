// Notes how a sample of a job's restarts ended while they run, so that they need not run twice. The
// notes feed the advice on restarts, or name the puzzles that lack a unique solution.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/attempts.hpp"
#include "workloads/sudoku/study.hpp"

namespace boardbench::sudoku {

class Logbook final : public AttemptLog {
 public:
  /// Null for a study that neither counts solutions nor could be advised to restart.
  static std::unique_ptr<Logbook> open(const Study& study);

  /// The sample is the first `restarts` of every `stride`-th puzzle.
  Logbook(const Study& study, std::uint64_t stride, std::uint64_t restarts)
      : study_(study), stride_(stride), restarts_(restarts) {}

  /// The search's own tasks, which also write here. The logbook must outlive them.
  std::unique_ptr<TaskList> split();

  [[nodiscard]] std::vector<Attempt> noted() const override;
  [[nodiscard]] std::set<std::uint64_t> tasks_missing_from(
      const std::set<Attempt>& known) const override;
  [[nodiscard]] std::string options_for(double cutoff, double budget) const override;

  /// How many puzzles have one solution, several and none. Empty unless this process ran them all.
  [[nodiscard]] std::string describe_solutions() const;

 private:
  struct Ending {
    std::uint64_t steps = 0;
    Outcome outcome = Outcome::unsolved;
    bool has_several_solutions = false;
    bool is_noted = false;
  };

  [[nodiscard]] std::uint64_t size() const;
  void note(const Restart& restart);

  const Study& study_;
  std::uint64_t stride_;
  std::uint64_t restarts_;
  std::vector<Ending> endings_;  // By sampled puzzle, and then by restart.
};

}  // namespace boardbench::sudoku
