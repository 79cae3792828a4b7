#include "workloads/sudoku/search/strategies/walker.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "workloads/sudoku/search/curve.hpp"

namespace boardbench::sudoku {
namespace {

constexpr std::uint64_t steps_between_polls = 256;

class WalkingSearcher final : public LocalSearcher {
 public:
  WalkingSearcher(const Search& search, std::unique_ptr<Walker> walker)
      : LocalSearcher(search),
        walker_(std::move(walker)),
        max_steps_(search.max_steps),
        schedule_(search.policy, search.policy_steps),
        restart_{.grid = Grid(search.shape), .curve = {}} {}

  bool run_batch(const Batch& batch, const std::stop_token& stop, const Visitor& visit) override {
    walker_->load(batch, stop);
    if (stop.stop_requested()) return false;
    for (std::uint64_t number = batch.restarts.begin; number < batch.restarts.end; ++number) {
      restart_.number = number;
      run_restart(Random(batch.seed_of(number)), batch.curves, stop);
      if (stop.stop_requested()) return false;
      visit(restart_);
    }
    return true;
  }

 private:
  void run_restart(Random random, bool wants_curve, const std::stop_token& stop) {
    walker_->start(random);
    restart_.steps = 0;
    restart_.start_collisions = walker_->collisions();
    if (wants_curve) curve_.emplace(restart_.start_collisions);
    for (AttemptSchedule attempts = schedule_;; walker_->start(random)) {
      attempt(std::min(attempts.next(), max_steps_ - restart_.steps), random, stop);
      if (walker_->collisions() == 0 || restart_.steps == max_steps_ || stop.stop_requested())
        break;
    }
    finish_restart();
  }

  void attempt(std::uint64_t steps, Random& random, const std::stop_token& stop) {
    const std::uint64_t begin = restart_.steps;
    const std::uint64_t end = begin + steps;
    while (restart_.steps < end && walker_->collisions() > 0 && !stop.stop_requested()) {
      const auto stretch = static_cast<int>(std::min(steps_between_polls, end - restart_.steps));
      if (!curve_) {
        restart_.steps += walker_->walk(stretch, random);
        continue;
      }
      // A fresh grid has changed the score already.
      restart_.steps += walker_->walk_to_change(restart_.steps == begin ? 1 : stretch, random);
      curve_->observe({restart_.steps, walker_->collisions()});
    }
  }

  void finish_restart() {
    restart_.final_collisions = walker_->collisions();
    restart_.outcome = restart_.final_collisions == 0 ? Outcome::solved : Outcome::unsolved;
    walker_->write(restart_.grid);
    restart_.curve.clear();
    if (!curve_) return;
    restart_.curve = std::move(*curve_).finish({restart_.steps, restart_.final_collisions});
    curve_.reset();
  }

  std::unique_ptr<Walker> walker_;
  std::uint64_t max_steps_;
  AttemptSchedule schedule_;
  Restart restart_;
  std::optional<CurveBuilder> curve_;
};

}  // namespace

std::unique_ptr<LocalSearcher> make_searcher(const Search& search, std::unique_ptr<Walker> walker) {
  return std::make_unique<WalkingSearcher>(search, std::move(walker));
}

}  // namespace boardbench::sudoku
