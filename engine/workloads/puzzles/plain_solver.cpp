#include "workloads/puzzles/plain_solver.hpp"

#include <bit>
#include <utility>

namespace boardbench::puzzles {
namespace {

constexpr unsigned without_lowest(unsigned bits) { return bits & (bits - 1); }

}  // namespace

PlainSolver::PlainSolver(sudoku::Shape shape)
    : shape_(shape), offers_(shape.cells() * shape.size()), choices_(4 * offers_.size()) {
  const int size = shape.size();
  const int cells = shape.cells();
  std::vector<int> places_used(4 * cells);
  for (int choice = 0; choice < cells * size; ++choice) {
    const int cell = choice / size;
    const int digit = choice % size;
    const int row = cell / size;
    const int column = cell % size;
    const std::array needs{cell, cells + row * size + digit, 2 * cells + column * size + digit,
                           3 * cells + shape.box_of(row, column) * size + digit};
    for (const int need : needs) {
      const int place = places_used[need]++;
      offers_[choice][need / cells] = {static_cast<std::uint16_t>(need),
                                       static_cast<std::uint16_t>(1U << place)};
      choices_[need * size + place] = choice;
    }
  }
}

std::optional<std::vector<sudoku::Grid>> PlainSolver::solve(const sudoku::Grid& puzzle,
                                                            std::size_t limit,
                                                            const std::stop_token& stop) {
  failures_.assign(4 * shape_.cells(), 1);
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
  State state(4 * shape_.cells(), static_cast<std::uint16_t>((1U << size) - 1));
  forced_.clear();
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    const int digit = puzzle.cells[cell];
    if (digit != sudoku::blank && !take(state, cell * size + digit - 1)) return std::nullopt;
  }
  return take_forced(state) ? std::optional(std::move(state)) : std::nullopt;
}

/// These three return false when a need can no longer be met.
bool PlainSolver::take(State& state, int choice) {
  for (const auto [need, bit] : offers_[choice]) {
    for (unsigned rivals = state[need] & ~bit; rivals != 0; rivals = without_lowest(rivals)) {
      if (!exclude(state, first_choice(need, rivals))) return false;
    }
  }
  return true;
}

bool PlainSolver::exclude(State& state, int choice) {
  for (const auto [need, bit] : offers_[choice]) {
    state[need] ^= bit;
    if (without_lowest(state[need]) != 0) continue;
    if (state[need] == 0) {
      ++failures_[need];
      forced_.clear();
      return false;
    }
    forced_.push_back(need);
  }
  return true;
}

bool PlainSolver::take_forced(State& state) {
  while (!forced_.empty()) {
    const int need = forced_.back();
    forced_.pop_back();
    if (!take(state, first_choice(need, state[need]))) return false;
  }
  return true;
}

/// From the need with the fewest choices for the times that it has failed. Returning to where the
/// trouble was is what brings 16x16 within reach: the dom/wdeg rule of constraint solvers.
std::optional<int> PlainSolver::choice_to_try(const State& state) const {
  std::optional<int> best;
  std::uint64_t fewest = 0;
  for (int need = 0; need < std::ssize(state); ++need) {
    if (without_lowest(state[need]) == 0) continue;
    const std::uint64_t left = std::popcount(state[need]);
    if (best && left * failures_[*best] >= fewest * failures_[need]) continue;
    best = need;
    fewest = left;
  }
  return best ? std::optional(first_choice(*best, state[*best])) : std::nullopt;
}

int PlainSolver::first_choice(int need, unsigned bits) const {
  return choices_[need * shape_.size() + std::countr_zero(bits)];
}

sudoku::Grid PlainSolver::grid_of(const State& state) const {
  sudoku::Grid grid(shape_);
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    grid.cells[cell] = static_cast<sudoku::Digit>(std::countr_zero(state[cell]) + 1);
  }
  return grid;
}

}  // namespace boardbench::puzzles
