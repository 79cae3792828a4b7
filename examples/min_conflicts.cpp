// A small random search to tune: min-conflicts for N queens (Minton, Johnston, Philips and Laird,
// 1992). Each row has one queen. A move takes an attacked queen to the least attacked square of
// her row or, with the chance NOISE, to any square of it. Without noise it can get stuck for ever.
//
//   min_conflicts N SEED [NOISE [MAX_MOVES]]
//
// It prints its moves, and ends with status 0 if it placed the queens, or 1 if it gave up.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <vector>

namespace {

class Board {
 public:
  Board(int size, std::uint64_t seed)
      : size_(size),
        random_(seed),
        queens_(size),
        columns_(size),
        rising_(2 * size),
        falling_(2 * size) {
    for (int row = 0; row < size_; ++row) put(row, below(size_));
  }

  /// Moves one queen. Returns false if none is attacked.
  bool move(double noise) {
    constexpr int own_lines = 3;
    std::vector<int> attacked;
    for (int row = 0; row < size_; ++row) {
      if (queens_in_line(row, queens_[row]) > own_lines) attacked.push_back(row);
    }
    if (attacked.empty()) return false;
    const int row = any_of(attacked);
    count(row, -1);
    put(row, chance(noise) ? below(size_) : any_of(least_attacked(row)));
    return true;
  }

 private:
  [[nodiscard]] int queens_in_line(int row, int column) const {
    return columns_[column] + rising_[row + column] + falling_[size_ + row - column];
  }

  [[nodiscard]] std::vector<int> least_attacked(int row) const {
    std::vector<int> best;
    int fewest = size_;
    for (int column = 0; column < size_; ++column) {
      const int attackers = queens_in_line(row, column);
      if (attackers > fewest) continue;
      if (attackers < fewest) best.clear();
      fewest = attackers;
      best.push_back(column);
    }
    return best;
  }

  void put(int row, int column) {
    queens_[row] = column;
    count(row, +1);
  }

  void count(int row, int change) {
    const int column = queens_[row];
    columns_[column] += change;
    rising_[row + column] += change;
    falling_[size_ + row - column] += change;
  }

  // The standard distributions differ between libraries; these give a seed the same moves anywhere.
  int below(std::size_t bound) { return static_cast<int>(random_() % bound); }
  int any_of(const std::vector<int>& choices) { return choices[below(choices.size())]; }
  bool chance(double share) { return below(1'000'000) < share * 1'000'000; }

  int size_;
  std::mt19937_64 random_;
  std::vector<int> queens_;                      // The column of each row's queen.
  std::vector<int> columns_, rising_, falling_;  // How many queens stand on each line.
};

}  // namespace

int main(int argc, char** argv) {
  const long size = argc >= 3 && argc <= 5 ? std::strtol(argv[1], nullptr, 10) : 0;
  if (size < 1 || size > 1'000'000) {
    std::fputs("usage: min_conflicts N SEED [NOISE [MAX_MOVES]]\n", stderr);
    return 2;
  }
  const double noise = argc > 3 ? std::strtod(argv[3], nullptr) : 0;
  const long max_moves = argc > 4 ? std::strtol(argv[4], nullptr, 10) : 100'000;

  Board board(static_cast<int>(size), std::strtoull(argv[2], nullptr, 10));
  for (long moves = 0; moves <= max_moves; ++moves) {
    if (board.move(noise)) continue;
    std::printf("solved, moves: %ld\n", moves);
    return 0;
  }
  std::printf("gave up, moves: %ld\n", max_moves);
  return 1;
}
