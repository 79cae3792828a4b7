// Grades the puzzles of a study, as the `puzzles` workload grades its own.
#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "workloads/puzzles/judges/grader.hpp"
#include "workloads/sudoku/search/runner.hpp"
#include "workloads/sudoku/study.hpp"

namespace boardbench::sudoku {

/// Only a puzzle with one solution has a difficulty.
struct Grade {
  std::optional<bool> is_unique{};  ///< Nothing if it has no solution, or that is not known.
  std::string_view difficulty{};
};

/// It says nothing of an empty grid, nor of sizes that are too large to grade. Each thread needs
/// its own.
class Examiner {
 public:
  Examiner(const Study& study, Isa isa);

  Grade grade(std::uint64_t puzzle, const std::stop_token& stop);

 private:
  Search counting_;
  std::unique_ptr<Runner> counter_;
  std::unique_ptr<puzzles::Grader> grader_;
  std::optional<std::uint64_t> last_puzzle_;
  Grade last_grade_;
};

}  // namespace boardbench::sudoku
