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
/// a digit, and that its row, column and box have this one. Each thread needs its own.
class PlainSolver {
 public:
  explicit PlainSolver(sudoku::Shape shape);

  /// The puzzle's solutions, up to `limit` of them, or nothing if it was stopped.
  std::optional<std::vector<sudoku::Grid>> solve(const sudoku::Grid& puzzle, std::size_t limit,
                                                 const std::stop_token& stop = {});

 private:
  enum class Status : std::uint8_t { possible, excluded, taken };

  struct State {
    std::vector<Status> choices;
    std::vector<std::uint8_t> left;  // For each need, its choices that are not excluded.
  };

  std::optional<State> start(const sudoku::Grid& puzzle);
  bool take(State& state, int choice);
  bool exclude(State& state, int choice);
  bool take_forced(State& state);
  [[nodiscard]] std::optional<int> choice_to_try(const State& state) const;
  [[nodiscard]] int choice_left(const State& state, int need) const;
  [[nodiscard]] sudoku::Grid grid_of(const State& state) const;

  sudoku::Shape shape_;
  std::vector<std::array<int, 4>> needs_of_;  // By choice: cell * size + digit - 1.
  std::vector<std::vector<int>> choices_of_;  // By need.
  std::vector<std::uint64_t> failures_;       // By need, from 1.
  std::vector<int> forced_;                   // Needs that have one choice left.
};

}  // namespace boardbench::puzzles
