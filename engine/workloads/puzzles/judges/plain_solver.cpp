#include "workloads/puzzles/judges/plain_solver.hpp"

#include <algorithm>
#include <utility>

namespace boardbench::puzzles {

PlainSolver::PlainSolver(sudoku::Shape shape) : shape_(shape), choices_of_(4 * shape.cells()) {
  const int size = shape.size();
  const int cells = shape.cells();
  for (int choice = 0; choice < cells * size; ++choice) {
    const int cell = choice / size;
    const int digit = choice % size;
    const int row = cell / size;
    const int column = cell % size;
    needs_of_.push_back({cell, cells + row * size + digit, 2 * cells + column * size + digit,
                         3 * cells + shape.box_of(row, column) * size + digit});
    for (const int need : needs_of_.back()) choices_of_[need].push_back(choice);
  }
}

std::optional<std::vector<sudoku::Grid>> PlainSolver::solve(const sudoku::Grid& puzzle,
                                                            std::size_t limit,
                                                            const std::stop_token& stop) {
  failures_.assign(choices_of_.size(), 1);
  std::vector<sudoku::Grid> solutions;
  std::vector<State> stack;
  if (auto first = start(puzzle)) stack.push_back(std::move(*first));
  while (!stack.empty() && solutions.size() < limit) {
    if (stop.stop_requested()) return std::nullopt;
    State without = std::move(stack.back());
    stack.pop_back();
    const std::optional<int> choice = choice_to_try(without);
    if (!choice) {
      solutions.push_back(grid_of(without));
      continue;
    }
    State with = without;
    if (exclude(without, *choice) && take_forced(without)) stack.push_back(std::move(without));
    if (take(with, *choice) && take_forced(with)) stack.push_back(std::move(with));
  }
  return solutions;
}

std::optional<PlainSolver::State> PlainSolver::start(const sudoku::Grid& puzzle) {
  const int size = shape_.size();
  State state{std::vector(needs_of_.size(), Status::possible),
              std::vector(choices_of_.size(), static_cast<std::uint8_t>(size))};
  forced_.clear();
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    const int digit = puzzle.cells[cell];
    if (digit != sudoku::blank && !take(state, cell * size + digit - 1)) return std::nullopt;
  }
  return take_forced(state) ? std::optional(std::move(state)) : std::nullopt;
}

/// These three return false when a need can no longer be met.
bool PlainSolver::take(State& state, int choice) {
  if (state.choices[choice] != Status::possible) return state.choices[choice] == Status::taken;
  state.choices[choice] = Status::taken;
  for (const int need : needs_of_[choice]) {
    for (const int rival : choices_of_[need]) {
      if (state.choices[rival] == Status::possible && !exclude(state, rival)) return false;
    }
  }
  return true;
}

bool PlainSolver::exclude(State& state, int choice) {
  state.choices[choice] = Status::excluded;
  for (const int need : needs_of_[choice]) {
    const int left = --state.left[need];
    if (left == 1) forced_.push_back(need);
    if (left == 0) {
      ++failures_[need];
      forced_.clear();
      return false;
    }
  }
  return true;
}

bool PlainSolver::take_forced(State& state) {
  while (!forced_.empty()) {
    const int need = forced_.back();
    forced_.pop_back();
    if (!take(state, choice_left(state, need))) return false;
  }
  return true;
}

/// From the need with the fewest choices for the times that it has failed. Returning to where the
/// trouble was is what brings 16x16 within reach: the dom/wdeg rule of constraint solvers.
std::optional<int> PlainSolver::choice_to_try(const State& state) const {
  std::optional<int> best;
  for (int need = 0; need < std::ssize(choices_of_); ++need) {
    if (state.left[need] == 1) continue;
    if (!best || state.left[need] * failures_[*best] < state.left[*best] * failures_[need])
      best = need;
  }
  return best ? std::optional(choice_left(state, *best)) : std::nullopt;
}

int PlainSolver::choice_left(const State& state, int need) const {
  return *std::ranges::find_if(
      choices_of_[need], [&](int choice) { return state.choices[choice] != Status::excluded; });
}

sudoku::Grid PlainSolver::grid_of(const State& state) const {
  sudoku::Grid grid(shape_);
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    grid.cells[cell] = static_cast<sudoku::Digit>(choice_left(state, cell) % shape_.size() + 1);
  }
  return grid;
}

}  // namespace boardbench::puzzles
