// Tabu search over the candidates that propagation leaves.
//
// It moves among partial solutions, like Blöchliger and Zufferey's search for graph colourings
// (2008). A step picks an unmet need at random (see exact_cover.hpp), holds the best candidate for
// it, and releases the cells in that candidate's way. Their digits are then tabu for a few steps.
//
// The best candidate adds the most weight of met needs, give or take some noise. A need weighs more
// if it has few candidates, which drives the gaps to where they are easy to close. It gains weight
// when it proves costly to meet, as in Morris's breakout method (1993), and slowly loses that
// again.
#include <algorithm>
#include <cmath>
#include <vector>

#include "workloads/sudoku/search/strategies/partial_solution.hpp"
#include "workloads/sudoku/search/strategies/strategies.hpp"
#include "workloads/sudoku/search/strategies/walker.hpp"

namespace boardbench::sudoku {
namespace {

// The numbers from here to the class were tuned on generated instances, in these units of weight.
constexpr int mean_weight = 1024;
constexpr int noise_bits = 11;
/// A need gains weight if its best candidate would lose more than this.
constexpr int costly_loss = 700;

/// A move may lose this, plus `bold_loss` times the puzzle's boldness.
constexpr int modest_loss = 1400;
constexpr int bold_loss = 32'000;

/// A small puzzle does best with bold moves and fast-growing weights, which would wreck a large
/// one's partial solution faster than it can be mended.
double boldness(const ExactCover& cover) {
  return 1 / std::sqrt(static_cast<double>(std::max<std::size_t>(cover.free_cells().size(), 1)));
}

/// Gained weight fades by a quarter after this many gains.
int gains_between_fades(const ExactCover& cover) {
  return 300 + static_cast<int>(cover.needs().size()) / 8;
}

class TabuWalker final : public Walker {
 public:
  explicit TabuWalker(const Search& search)
      : tenure_(static_cast<std::uint32_t>(search.parameters.tabu_tenure)),
        bold_gain_(search.parameters.weight_gain * mean_weight),
        cover_(search.shape),
        solution_(cover_),
        settled_(search.shape),
        base_weights_(cover_.need_limit()),
        bans_(search.shape.cells()) {}

  void load(const Batch& batch, const std::stop_token& stop) override {
    std::ranges::transform(batch.candidates, settled_.cells.begin(), &DigitSet::lowest);
    cover_.load(batch.candidates, stop);
    if (stop.stop_requested()) return;
    set_base_weights();
    tolerated_loss_ = modest_loss + static_cast<int>(bold_loss * boldness(cover_));
    weight_gain_ = static_cast<int>(bold_gain_ * boldness(cover_));
  }

  void start(Random& random) override {
    solution_.deal(random, base_weights_);
    std::ranges::fill(bans_, Ban{});
    step_ = 0;
    gains_until_fade_ = gains_between_fades(cover_);
  }

  int walk(int steps, Random& random) override {
    int taken = 0;
    for (; taken < steps && collisions() > 0; ++taken) step(random);
    return taken;
  }

  [[nodiscard]] int collisions() const override { return solution_.collisions(); }

  void write(Grid& grid) const override {
    grid = settled_;
    for (const Need cell : cover_.free_cells()) {
      grid.cells[cell] = static_cast<Digit>(solution_.shown_in(cell).digit);
    }
  }

 private:
  /// The digit that a cell last gave up.
  struct Ban {
    std::uint64_t last_step = 0;
    std::uint16_t digit = blank;
  };

  struct Move {
    Candidate candidate;
    std::int64_t loss;
  };

  /// Half of the base weight is shared equally, and half by the scarcity of candidates.
  void set_base_weights() {
    const auto needs = cover_.needs();
    const auto scarcity = [&](Need need) {
      return 1 / static_cast<double>(cover_.candidates_for(need).size());
    };
    double mean_scarcity = 0;
    for (const Need need : needs)
      mean_scarcity += scarcity(need) / static_cast<double>(needs.size());
    for (const Need need : needs) {
      base_weights_[need] =
          static_cast<int>(mean_weight * (1 + scarcity(need) / mean_scarcity) / 2);
    }
  }

  void step(Random& random) {
    ++step_;
    const Need need = solution_.unmet().draw(random);
    const Move move = best_move(need, random.next());
    add_weight(need, move.loss > costly_loss);
    if (move.loss > tolerated_loss_) return;
    const std::uint64_t last_step = step_ + random.below(tenure_) + (tenure_ > 0);
    solution_.hold(move.candidate, [&](Candidate released) {
      bans_[released.cell] = {last_step, released.digit};
    });
  }

  /// A rating carries its candidate's index in its low bits, so that one minimum finds both.
  [[nodiscard]] Move best_move(Need need, std::uint64_t noise) const {
    constexpr int index_bits = 7;
    static_assert(max_size <= 1 << index_bits);
    constexpr std::int64_t forbidding = std::int64_t{1} << 32;
    const auto candidates = cover_.candidates_for(need);
    std::int64_t best = INT64_MAX;
    for (int index = 0; const Candidate candidate : candidates) {
      noise *= golden_ratio;
      const Ban& ban = bans_[candidate.cell];
      const bool tabu = (ban.digit == candidate.digit) & (ban.last_step >= step_);
      const std::int64_t loss = (static_cast<std::int64_t>(noise) >> (64 - noise_bits)) +
                                tabu * forbidding - solution_.gain(candidate);
      best = std::min(best, loss << index_bits | index++);
    }
    return {candidates[best & ((1 << index_bits) - 1)], best >> index_bits};
  }

  /// A branch on `costly` would be a coin toss for the processor.
  void add_weight(Need need, bool costly) {
    solution_.add_weight(need, costly * weight_gain_);
    gains_until_fade_ -= costly;
    if (gains_until_fade_ == 0) fade();
  }

  void fade() {
    solution_.reweigh_all([&](Need need, int weight) {
      return base_weights_[need] + (weight - base_weights_[need]) * 3 / 4;
    });
    gains_until_fade_ = gains_between_fades(cover_);
  }

  std::uint32_t tenure_;
  double bold_gain_;
  int weight_gain_ = 0;
  int tolerated_loss_ = 0;
  ExactCover cover_;
  PartialSolution solution_;
  Grid settled_;  ///< Right in the cells that are not free.
  std::vector<int> base_weights_;
  std::vector<Ban> bans_;
  std::uint64_t step_ = 0;
  int gains_until_fade_ = 0;
};

}  // namespace

Budgets tabu_budgets(Shape shape) {
  const std::uint64_t cells = shape.cells();
  return {.empty_grid = 1'000'000,
          .puzzle = std::min<std::uint64_t>(50'000 * cells, 50'000'000),
          .attempt = 1000 * cells};
}

std::unique_ptr<Searcher> make_tabu(const Search& search, Isa /*isa*/) {
  return make_searcher(search, std::make_unique<TabuWalker>(search));
}

}  // namespace boardbench::sudoku
