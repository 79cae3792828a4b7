#include "workloads/puzzles/generator/generator.hpp"

#include <limits>

#include "workloads/sudoku/search/search.hpp"

namespace boardbench::puzzles {
namespace {

namespace exact = sudoku::exact;

/// The fastest local search for the shape, with no end to its restarts or its budget.
std::unique_ptr<sudoku::Searcher> make_filler(sudoku::Shape shape, Isa isa) {
  const sudoku::Strategy* scan = sudoku::find_strategy("scan");
  sudoku::Search search;
  search.shape = shape;
  search.strategy = shape.size() == scan->only_size ? scan : sudoku::find_strategy("tabu");
  search.restarts = search.max_steps = std::numeric_limits<std::uint64_t>::max();
  search.policy = search.strategy->takes_policy ? sudoku::Policy::luby : sudoku::Policy::none;
  search.policy_steps = default_policy_steps(*search.strategy, shape);
  return search.strategy->make_searcher(search, isa);
}

/// Keeps one puzzle's reduction going in each of a solver's lanes.
class Reductions final : public exact::Client {
 public:
  Reductions(std::span<Reduction> lanes, std::span<Minimal> puzzles,
             std::span<const std::uint64_t> seeds, std::span<const Orbit> orbits)
      : lanes_(lanes), puzzles_(puzzles), seeds_(seeds), orbits_(orbits) {
    for (Reduction& left_by_a_stop : lanes) left_by_a_stop.abandon();
  }

  std::optional<exact::Question> ask(int lane) override {
    for (Reduction& reduction = lanes_[lane];; ++started_) {
      if (const auto question = reduction.ask()) return question;
      if (started_ == puzzles_.size()) return std::nullopt;
      reduction.start(puzzles_[started_], orbits_, seeds_[started_]);
    }
  }

  void take(int lane, const exact::Answer& answer) override {
    lanes_[lane].settle(/*needed=*/answer.solutions > 0);
  }

 private:
  std::span<Reduction> lanes_;
  std::span<Minimal> puzzles_;
  std::span<const std::uint64_t> seeds_;
  std::span<const Orbit> orbits_;
  std::size_t started_ = 0;
};

}  // namespace

/// Lanes fall idle while the last puzzles of a call end, so a call fills them many times over.
std::size_t seeds_for_full_speed(sudoku::Shape shape) {
  return shape == exact::lane_shape ? 8 * exact::max_lanes : 1;
}

Generator::Generator(sudoku::Shape shape, Symmetry symmetry, Isa isa)
    : orbits_(orbits_of(symmetry, shape.size())),
      filler_(make_filler(shape, isa)),
      solver_(exact::make_solver(shape, isa)),
      reductions_(exact::max_lanes, Reduction(shape)) {}

std::optional<std::span<const Minimal>> Generator::generate(std::span<const std::uint64_t> seeds,
                                                            const std::stop_token& stop) {
  puzzles_.resize(seeds.size(), {sudoku::Grid(), sudoku::Grid()});
  const auto keep = [&](const sudoku::Restart& filled) {
    puzzles_[filled.number].solution = filled.grid;
  };
  if (!filler_->run({.restarts = {0, seeds.size()}, .seeds = seeds}, stop, keep)) {
    return std::nullopt;
  }
  Reductions reductions(reductions_, puzzles_, seeds, orbits_);
  if (!solver_->serve(reductions, stop)) return std::nullopt;
  return puzzles_;
}

}  // namespace boardbench::puzzles
