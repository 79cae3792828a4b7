// How some of a job's restarts ended, noted while they run, so that the program can remark on them
// without running them twice. No row and no answer comes from it.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "workloads/sudoku/search/restart.hpp"
#include "workloads/sudoku/search/search.hpp"

namespace boardbench::sudoku {

struct Ending {
  std::uint64_t steps = 0;
  Outcome outcome = Outcome::unsolved;
  bool has_several = false;  ///< It found more than one solution.
  bool is_noted = false;

  [[nodiscard]] bool is_solved() const { return outcome == Outcome::solved; }
};

using Endings = std::span<const Ending>;

class Logbook {
 public:
  /// Has room for the first `restarts` of every `stride`-th of so many `puzzles`.
  Logbook(std::uint64_t puzzles, std::uint64_t stride, std::uint64_t restarts)
      : puzzles_((puzzles + stride - 1) / stride), stride_(stride), restarts_(restarts) {}

  /// The search's own tasks, which also write here. Both must outlive them.
  std::unique_ptr<TaskList> split(const Search& search);

  /// Each puzzle's restarts. None if some ran elsewhere: on another rank, or before a resume.
  [[nodiscard]] std::vector<Endings> read() const;

 private:
  void note(const Restart& restart, std::uint64_t restarts_of_a_puzzle);

  std::uint64_t puzzles_;
  std::uint64_t stride_;
  std::uint64_t restarts_;
  std::vector<Ending> endings_;
};

}  // namespace boardbench::sudoku
