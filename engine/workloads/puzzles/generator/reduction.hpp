#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "workloads/puzzles/generator/generator.hpp"

namespace boardbench::puzzles {

/// Takes a full grid down to a minimal puzzle. It tries each orbit once, in a random order, and
/// removes it unless that lets in a second solution. An orbit that is needed once stays needed.
///
/// The cells of an orbit go one by one. The solution was unique before a cell went, so any other
/// must differ in that cell, and that is all that a solver is asked.
class Reduction {
 public:
  /// The puzzle has its solution, and gets its givens. It must outlive the reduction.
  void start(Minimal& puzzle, std::span<const Orbit> orbits, std::uint64_t seed);

  /// Removes a given and asks for another solution. Nothing once the puzzle is minimal.
  std::optional<sudoku::exact::Question> ask();

  /// Takes the answer: whether the given was needed.
  void settle(bool needed);

 private:
  Minimal* puzzle_ = nullptr;
  std::vector<const Orbit*> untried_;  ///< The last one is being tried.
  std::size_t removed_ = 0;            ///< The cells of that orbit that have proved spare.
};

}  // namespace boardbench::puzzles
