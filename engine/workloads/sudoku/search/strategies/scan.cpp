// Keeps the lanes of `scan` full: between passes, a restart that has ended gives its lane to the
// next one. scan_rules.hpp describes the search.
#include <array>
#include <bit>

#include "workloads/sudoku/search/strategies/scan_pass.hpp"
#include "workloads/sudoku/search/strategies/scan_reference.hpp"
#include "workloads/sudoku/search/strategies/strategies.hpp"

namespace boardbench::sudoku {
namespace scan {
namespace {

/// By place. A look-up is faster than the arithmetic.
constexpr auto cell_in_first_box = [] {
  constexpr Place places = 16;
  std::array<std::uint8_t, places> cells{};
  for (Place place = 0; place < places; ++place)
    cells[place] = static_cast<std::uint8_t>(cell_at(0, place));
  return cells;
}();

template <typename Action>
void for_each_lane(LaneSet set, Action action) {
  for (; set != 0; set &= set - 1) action(std::countr_zero(set));
}

class Scanner final : public LocalSearcher {
 public:
  Scanner(const Search& search, Isa isa)
      : LocalSearcher(search),
        pass_(pass_for(isa)),
        reference_(make_searcher(search, make_reference())),
        max_steps_(search.max_steps),
        whole_passes_(search.max_steps / steps_in_pass) {}

  bool run_batch(const Batch& batch, const std::stop_token& stop, const Visitor& visit) override {
    if (batch.curves) return reference_->run_batch(batch, stop, visit);
    Range waiting = batch.restarts;
    passes_ = 0;
    for (LaneSet busy = 0; busy != 0 || waiting.size() > 0;) {
      if (stop.stop_requested()) return false;
      const LaneSet fresh = refill(~busy, waiting, batch);
      busy |= fresh;
      const LaneSet out_of_steps = mark_last_passes(busy);
      const LaneSet ended =
          out_of_steps | pass_(pack_, busy, static_cast<int>(max_steps_ % steps_in_pass));
      for_each_lane(fresh,
                    [&](int lane) { lanes_[lane].start_clashes = pack_.clashes_before[lane]; });
      for_each_lane(ended, [&](int lane) { visit(finish(lane)); });
      busy &= ~ended;
      ++passes_;
    }
    return true;
  }

 private:
  struct Lane {
    std::uint64_t number = 0;
    std::uint64_t first_pass = 0;
    int start_clashes = 0;
  };

  /// Deals waiting restarts into idle lanes, and returns the lanes that got one.
  LaneSet refill(LaneSet idle, Range& waiting, const Batch& batch) {
    LaneSet left = idle;
    for (; left != 0 && waiting.size() > 0; left &= left - 1, ++waiting.begin) {
      const int lane = std::countr_zero(left);
      lanes_[lane] = {.number = waiting.begin, .first_pass = passes_};
      pack_.on_last_pass[lane] = 0;
      deal(
          Random(batch.seed_of(waiting.begin)),
          [&](int box, int digit, Place place) { pack_.places[box][digit][lane] = place; },
          [&](int round, std::uint8_t coin) { pack_.coins[round][lane] = coin; });
    }
    return idle & ~left;
  }

  /// Marks and returns the lanes whose budget ends within the next pass.
  LaneSet mark_last_passes(LaneSet busy) {
    LaneSet last = 0;
    if (passes_ < whole_passes_) return last;
    for_each_lane(busy, [&](int lane) {
      if (passes_ - lanes_[lane].first_pass < whole_passes_) return;
      pack_.on_last_pass[lane] = 1;
      last |= LaneSet{1} << lane;
    });
    return last;
  }

  const Restart& finish(int index) {
    const Lane& lane = lanes_[index];
    const bool solved = pack_.clashes_after[index] == 0;
    const int in_last_pass = pack_.last_turn[index] * steps_in_turn + pack_.last_step[index];
    restart_.number = lane.number;
    restart_.outcome = solved ? Outcome::solved : Outcome::unsolved;
    restart_.steps =
        solved ? (passes_ - lane.first_pass) * steps_in_pass + in_last_pass : max_steps_;
    restart_.start_collisions = 2 * lane.start_clashes;
    restart_.final_collisions = 2 * pack_.clashes_after[index];
    write_grid(index, restart_.grid.cells.data());
    return restart_;
  }

  void write_grid(int lane, Digit* cells) const {
    for (int box = 0; box < size; ++box) {
      Digit* corner = cells + cell_at(box, 0);
      for (Digit digit = 0; digit < size; ++digit) {
        corner[cell_in_first_box[pack_.places[box][digit][lane]]] = digit + 1;
      }
    }
  }

  Pack pack_{};
  std::array<Lane, lanes> lanes_{};
  Pass pass_;
  std::unique_ptr<LocalSearcher> reference_;
  std::uint64_t max_steps_;
  std::uint64_t whole_passes_;  ///< That fit in the budget.
  std::uint64_t passes_ = 0;    ///< Made in this batch.
  Restart restart_;
};

}  // namespace
}  // namespace scan

Budgets scan_budgets(Shape /*shape*/) { return {.empty_grid = 1'000'000}; }

std::uint64_t scan_shortest_block(const Search& /*search*/) { return scan::lanes; }

std::unique_ptr<Searcher> make_scan(const Search& search, Isa isa) {
  return std::make_unique<scan::Scanner>(search, isa);
}

}  // namespace boardbench::sudoku
