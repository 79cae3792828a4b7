#include "workloads/sudoku/logbook.hpp"

#include <algorithm>

#include "exec/threads/function_tasks.hpp"
#include "workloads/sudoku/search/runner.hpp"

namespace boardbench::sudoku {

std::unique_ptr<TaskList> Logbook::split(const Search& search) {
  endings_.resize(puzzles_ * restarts_);
  const Visitor visit = [this, &search](const Restart& restart) { note(restart, search.restarts); };
  return std::make_unique<exec::FunctionTasks>(
      sudoku::split(search)->size(), [&search, visit](Isa isa) {
        return [&search, visit, runner = std::make_shared<Runner>(search, isa)](
                   std::uint64_t task, const std::stop_token& stop) {
          return runner->run(restarts_of(search, task), /*curves=*/false, stop, visit);
        };
      });
}

/// Each restart has a place of its own, so threads need no lock.
void Logbook::note(const Restart& restart, std::uint64_t restarts_of_a_puzzle) {
  const std::uint64_t puzzle = restart.number / restarts_of_a_puzzle;
  const std::uint64_t number = restart.number % restarts_of_a_puzzle;
  if (number >= restarts_ || puzzle % stride_ != 0) return;
  endings_[puzzle / stride_ * restarts_ + number] = {restart.steps, restart.outcome,
                                                     restart.solutions > 1, /*is_noted=*/true};
}

std::vector<Endings> Logbook::read() const {
  if (!std::ranges::all_of(endings_, &Ending::is_noted)) return {};
  std::vector<Endings> puzzles;
  for (Endings left = endings_; !left.empty(); left = left.subspan(restarts_)) {
    puzzles.push_back(left.first(restarts_));
  }
  return puzzles;
}

}  // namespace boardbench::sudoku
