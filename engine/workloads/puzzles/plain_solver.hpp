// A solver that shares no code with the generator's, so that it can catch that one's mistakes.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <stop_token>
#include <vector>

#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::puzzles {

/// Sudoku as exact cover: a choice puts a digit in a cell, and meets four needs: that the cell has
/// a digit, and that its row, column and box have this one. For sizes up to 16; each thread
/// needs its own.
class PlainSolver {
 public:
  explicit PlainSolver(sudoku::Shape shape);

  /// The puzzle's solutions, up to `limit` of them, or nothing if it was stopped.
  std::optional<std::vector<sudoku::Grid>> solve(const sudoku::Grid& puzzle, std::size_t limit,
                                                 const std::stop_token& stop = {});

 private:
  /// For each need, a bit for each of its choices that is not excluded.
  using State = std::vector<std::uint16_t>;

  /// A choice, as one of a need's.
  struct Offer {
    std::uint16_t need = 0;
    std::uint16_t bit = 0;
  };

  std::optional<State> start(const sudoku::Grid& puzzle);
  bool take(State& state, int choice);
  bool exclude(State& state, int choice);
  bool take_forced(State& state);
  [[nodiscard]] std::optional<int> choice_to_try(const State& state) const;
  [[nodiscard]] int first_choice(int need, unsigned bits) const;
  [[nodiscard]] sudoku::Grid grid_of(const State& state) const;

  sudoku::Shape shape_;
  std::vector<std::array<Offer, 4>> offers_;  // By choice: cell * size + digit - 1.
  std::vector<int> choices_;                  // By need * size + the place of its bit.
  std::vector<std::uint64_t> failures_;       // By need, from 1.
  std::vector<int> forced_;                   // Needs that have one choice left.
};

}  // namespace boardbench::puzzles
