// The strategy `exact`: each restart is one question to a complete solver.
#include <algorithm>
#include <array>

#include "workloads/sudoku/search/exact/solver.hpp"
#include "workloads/sudoku/search/search.hpp"
#include "workloads/sudoku/search/strategies/strategies.hpp"

namespace boardbench::sudoku {
namespace exact {
namespace {

class ExactSearcher final : public Searcher, private Client {
 public:
  ExactSearcher(const Search& search, Isa isa)
      : solver_(make_solver(search.shape, isa)),
        givens_(search),
        limit_(search.count_solutions),
        max_guesses_(search.max_steps) {
    restarts_.fill({.grid = Grid(search.shape), .curve = {}});
  }

  bool run(const Block& block, const std::stop_token& stop, const Visitor& visit) override {
    block_ = block;
    next_ = block.restarts.begin;
    visit_ = &visit;
    return solver_->serve(*this, stop);
  }

 private:
  std::optional<Question> ask(int lane) override {
    if (next_ == block_.restarts.end) return std::nullopt;
    Restart& restart = restarts_[lane];
    restart.number = next_++;
    return Question{.givens = &givens_.of(restart.number),
                    .limit = limit_,
                    .max_guesses = max_guesses_,
                    .seed = block_.seed_of(restart.number),
                    .solution = &restart.grid};
  }

  void take(int lane, const Answer& answer) override {
    Restart& restart = restarts_[lane];
    restart.outcome = answer.out_of_guesses  ? Outcome::unsolved
                      : answer.solutions > 0 ? Outcome::solved
                                             : Outcome::unsolvable;
    restart.steps = answer.guesses;
    restart.solutions = answer.solutions;
    if (answer.solutions == 0) restart.grid = givens_.of(restart.number);
    (*visit_)(restart);
  }

  std::unique_ptr<Solver> solver_;
  Givens givens_;
  std::uint64_t limit_;
  std::uint64_t max_guesses_;
  std::array<Restart, max_lanes> restarts_;  ///< By lane.

  Block block_;
  std::uint64_t next_ = 0;  ///< The first restart of the block that has had no lane.
  const Visitor* visit_ = nullptr;
};

}  // namespace
}  // namespace exact

/// A proof is what `exact` is for, so by default only a time limit cuts one short.
Budgets exact_budgets(Shape /*shape*/) {
  constexpr std::uint64_t weeks_of_guesses = 1'000'000'000'000;
  return {.empty_grid = weeks_of_guesses, .puzzle = weeks_of_guesses};
}

/// Lanes fall idle while the last puzzles of a block end, so a block fills them many times over,
/// unless a long count makes each puzzle a task's worth of work.
std::uint64_t exact_shortest_block(const Search& search) {
  if (search.shape != exact::lane_shape) return 1;
  constexpr std::uint64_t solutions_of_a_task = 1 << 16;
  return std::clamp<std::uint64_t>(solutions_of_a_task / search.count_solutions, exact::max_lanes,
                                   16 * exact::max_lanes);
}

std::unique_ptr<Searcher> make_exact(const Search& search, Isa isa) {
  return std::make_unique<exact::ExactSearcher>(search, isa);
}

}  // namespace boardbench::sudoku
