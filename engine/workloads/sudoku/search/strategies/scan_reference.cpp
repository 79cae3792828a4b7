#include "workloads/sudoku/search/strategies/scan_reference.hpp"

#include <utility>

#include "workloads/sudoku/search/strategies/scan_rules.hpp"

namespace boardbench::sudoku::scan {
namespace {

class Reference final : public Walker {
 public:
  void load(const Batch& /*batch*/, const std::stop_token& /*stop*/) override {}

  void start(Random& random) override {
    *this = {};
    deal(
        random,
        [&](int box, int digit, Place place) {
          cells_[box][digit] = cell_at(box, place);
          put(box, digit);
        },
        [&](int round, std::uint8_t coin) { coins_[round] = coin; });
  }

  int walk(int steps, Random& /*random*/) override {
    int taken = 0;
    for (; taken < steps && collisions_ > 0; ++taken) step();
    return taken;
  }

  [[nodiscard]] int collisions() const override { return collisions_; }

  void write(Grid& grid) const override {
    for (const auto& box : cells_) {
      for (int digit = 0; digit < size; ++digit)
        grid.cells[box[digit]] = static_cast<Digit>(digit + 1);
    }
  }

 private:
  void step() {
    const int box = box_order[step_in_pass_ / steps_in_turn];
    const int round = step_in_pass_ / swaps_in_round % rounds;
    const int swap = step_in_pass_ % swaps_in_round;
    step_in_pass_ = (step_in_pass_ + 1) % steps_in_pass;
    if (swap == 0) toss(round);
    const bool refuse_sideways = (coins_[round] >> 2 * swap & 3) == 0;

    const int before = collisions_;
    exchange(box, digits_of(round, swap));
    if (collisions_ > before || (collisions_ == before && refuse_sideways)) {
      exchange(box, digits_of(round, swap));
    }
  }

  void toss(int round) {
    const auto earlier = [&](int lag) { return coins_[(round + rounds - lag) % rounds]; };
    const int feedback = (earlier(1) ^ earlier(coin_lag) >> coin_shift) + coin_increment;
    coins_[round] = static_cast<std::uint8_t>(coins_[round] + feedback);
  }

  void exchange(int box, DigitPair digits) {
    lift(box, digits.first);
    lift(box, digits.second);
    std::swap(cells_[box][digits.first], cells_[box][digits.second]);
    put(box, digits.first);
    put(box, digits.second);
  }

  void put(int box, int digit) {
    const int cell = cells_[box][digit];
    collisions_ += 2 * (in_row_[cell / size][digit]++ + in_column_[cell % size][digit]++);
  }

  void lift(int box, int digit) {
    const int cell = cells_[box][digit];
    collisions_ -= 2 * (--in_row_[cell / size][digit] + --in_column_[cell % size][digit]);
  }

  using ByDigit = std::array<std::array<int, size>, size>;
  ByDigit cells_{};  ///< Of each box.
  ByDigit in_row_{};
  ByDigit in_column_{};
  std::array<std::uint8_t, rounds> coins_{};
  int step_in_pass_ = 0;
  int collisions_ = 0;
};

}  // namespace

std::unique_ptr<Walker> make_reference() { return std::make_unique<Reference>(); }

}  // namespace boardbench::sudoku::scan
