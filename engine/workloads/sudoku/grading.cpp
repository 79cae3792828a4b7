#include "workloads/sudoku/grading.hpp"

namespace boardbench::sudoku {

Examiner::Examiner(const Study& study, Isa isa) : counting_(study.search) {
  constexpr std::uint64_t most_guesses = 1'000'000;
  if (!counting_.puzzles || counting_.shape.size() > puzzles::Grader::largest_size) return;
  counting_.strategy = find_strategy("exact");
  counting_.restarts = 1;
  counting_.max_steps = most_guesses;
  counting_.count_solutions = 2;
  counting_.policy = Policy::none;
  counter_ = std::make_unique<Runner>(counting_, isa);
  grader_ = std::make_unique<puzzles::Grader>(counting_.shape);
}

Grade Examiner::grade(std::uint64_t puzzle, const std::stop_token& stop) {
  if (!counter_ || puzzle == last_puzzle_) return last_grade_;
  const auto tally = counter_->run({puzzle, puzzle + 1}, /*curves=*/false, stop, nullptr);
  if (!tally) return {};
  const Totals totals = read_totals(*tally);
  last_puzzle_ = puzzle;
  last_grade_ = {only_if(totals.solved > 0, totals.solutions == 1)};
  if (last_grade_.is_unique == true) {
    last_grade_.difficulty = name_of(grader_->grade((*counting_.puzzles)[puzzle].givens));
  }
  return last_grade_;
}

}  // namespace boardbench::sudoku
