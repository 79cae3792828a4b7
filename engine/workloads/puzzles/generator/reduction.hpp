#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "workloads/puzzles/generator/shortcuts.hpp"
#include "workloads/puzzles/generator/symmetry.hpp"
#include "workloads/sudoku/search/exact/solver.hpp"

namespace boardbench::puzzles {

/// A puzzle with one solution, from which no orbit of givens can go without letting in a second.
struct Minimal {
  sudoku::Grid givens;
  sudoku::Grid solution;

  bool operator==(const Minimal&) const = default;
};

/// Takes a full grid down to a minimal puzzle. It tries each orbit once, in a random order, and
/// removes it unless that lets in a second solution. An orbit that is needed once stays needed.
///
/// The cells of an orbit go one by one. The solution was unique before a cell went, so any other
/// must differ in that cell, and that is all that a solver is asked.
class Reduction {
 public:
  explicit Reduction(sudoku::Shape shape) : shortcuts_(shape) {}

  /// The puzzle has its solution, and gets its givens. It and the orbits must last until the end.
  void start(Minimal& puzzle, std::span<const Orbit> orbits, std::uint64_t seed);

  /// Removes givens until it takes a search to tell whether one was needed, and asks that. Nothing
  /// once the puzzle is minimal.
  std::optional<sudoku::exact::Question> ask();

  /// Takes the answer.
  void settle(bool needed);

  /// Gives up the puzzle, so that there is nothing to ask.
  void abandon();

 private:
  Minimal* puzzle_ = nullptr;
  Shortcuts shortcuts_;
  std::vector<const Orbit*> untried_;  ///< The last one is being tried.
  std::size_t removed_ = 0;            ///< The cells of that orbit that have proved spare.
};

}  // namespace boardbench::puzzles
