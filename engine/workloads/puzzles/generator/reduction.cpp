#include "workloads/puzzles/generator/reduction.hpp"

#include "core/random.hpp"

namespace boardbench::puzzles {

void Reduction::start(Minimal& puzzle, std::span<const Orbit> orbits, std::uint64_t seed) {
  puzzle_ = &puzzle;
  puzzle.givens = puzzle.solution;
  shortcuts_.start(puzzle.solution);
  for (const Orbit& orbit : orbits) untried_.push_back(&orbit);
  Random(mix(seed, 0)).shuffle(std::span(untried_));
}

std::optional<sudoku::exact::Question> Reduction::ask() {
  while (!untried_.empty()) {
    const int cell = (*untried_.back())[removed_];
    puzzle_->givens.cells[cell] = sudoku::blank;
    shortcuts_.toggle(cell);
    if (shortcuts_.is_naked_single(cell)) {
      settle(/*needed=*/false);
    } else if (shortcuts_.is_in_blank_chain(cell)) {
      settle(/*needed=*/true);
    } else {
      return sudoku::exact::Question{
          .givens = &puzzle_->givens, .known = &puzzle_->solution, .differs_at = cell};
    }
  }
  return std::nullopt;
}

void Reduction::settle(bool needed) {
  const Orbit& orbit = *untried_.back();
  if (needed) {
    for (const int cell : std::span(orbit).first(removed_ + 1)) {
      puzzle_->givens.cells[cell] = puzzle_->solution.cells[cell];
      shortcuts_.toggle(cell);
    }
  } else if (++removed_ < orbit.size()) {
    return;
  }
  untried_.pop_back();
  removed_ = 0;
}

void Reduction::abandon() {
  untried_.clear();
  removed_ = 0;
}

}  // namespace boardbench::puzzles
