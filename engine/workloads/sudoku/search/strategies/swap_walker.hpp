#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "workloads/sudoku/search/strategies/walker.hpp"

namespace boardbench::sudoku {

/// A walker whose boxes always hold every digit once, so that only rows and columns collide. A
/// step picks a box and two of its free cells, and may swap them.
class SwapWalker : public Walker {
 public:
  void load(const Batch& batch, const std::stop_token& stop) override;
  void start(Random& random) override;
  [[nodiscard]] int collisions() const override { return 2 * clashes_; }
  void write(Grid& grid) const override;

 protected:
  /// The price of swapping a cell with itself, which must be refused. No real swap adds as many
  /// clashes, and a refusal is a branch that the processor expects.
  static constexpr int prohibitive = 255;

  [[nodiscard]] int free_cells() const { return static_cast<int>(cells_.size()); }

  enum class Until { solved, changed };

  /// Walks, and keeps each swap for which `accept(added clashes)` holds. A clash is an unordered
  /// pair of equal digits in a line.
  template <Until until, typename Accept>
  int try_swaps(int steps, Random& random, Accept accept) {
    for (int taken = 0; taken < steps;) {
      if (next_swap_ == swaps_.size()) pick_swaps(random);
      const Swap* const first = &swaps_[next_swap_];
      const std::size_t count = std::min<std::size_t>(swaps_.size() - next_swap_, steps - taken);
      for (const Swap* swap = first; swap != first + count; ++swap) {
        const int added = added_clashes(*swap->first, *swap->second);
        if (!accept(added)) continue;
        exchange(*swap->first, *swap->second);
        clashes_ += added;
        if (until == Until::solved ? clashes_ != 0 : added == 0) continue;
        next_swap_ += swap - first + 1;
        return taken + static_cast<int>(swap - first) + 1;
      }
      next_swap_ += count;
      taken += static_cast<int>(count);
    }
    return steps;
  }

 private:
  /// The bits of a place that hold the column within the box. The row is above them.
  static constexpr int column_bits = 6;

  struct Cell {
    std::uint16_t row;  ///< An offset into `copies_`, like `column`.
    std::uint16_t column;
    std::uint16_t place;  ///< Within its box.
    std::uint16_t digit;
  };

  /// A box's free cells.
  struct Box {
    Cell* cells;
    std::uint64_t count;
  };

  struct Swap {
    Cell* first;
    Cell* second;
  };

  /// By the XOR of two places: 2 if their rows differ, plus 2 if their columns do. A digit that
  /// leaves a line is among the copies counted there, but it did not clash with itself.
  static constexpr auto self_clashes = [] {
    std::array<int, 16 << column_bits> table{prohibitive};
    for (std::size_t difference = 1; difference < table.size(); ++difference) {
      table[difference] =
          2 * (difference >> column_bits != 0) + 2 * (difference % (1 << column_bits) != 0);
    }
    return table;
  }();

  [[nodiscard]] int added_clashes(const Cell& first, const Cell& second) const {
    const auto copies = [&](const Cell& digit_of, const Cell& lines_of) {
      const int* of_digit = &copies_[digit_of.digit];
      return of_digit[lines_of.row] + of_digit[lines_of.column];
    };
    return copies(first, second) + copies(second, first) - copies(first, first) -
           copies(second, second) + self_clashes[first.place ^ second.place];
  }

  void exchange(Cell& first, Cell& second) {
    count(first, -1);
    count(second, -1);
    std::swap(first.digit, second.digit);
    count(first, 1);
    count(second, 1);
  }

  void count(const Cell& cell, int change) {
    int* of_digit = &copies_[cell.digit];
    of_digit[cell.row] += change;
    of_digit[cell.column] += change;
  }

  void load_box(int box);
  void list_every_swap();
  [[nodiscard]] Cell cell_at(int index, Digit digit) const;
  void pick_swaps(Random& random);

  Grid settled_;                ///< The givens, and any box's only free cell.
  std::vector<Box> boxes_;      ///< Those with at least two free cells.
  std::vector<Cell> cells_;     ///< Box by box.
  std::vector<int> indices_;    ///< Of `cells_` in the grid.
  std::vector<Digit> missing_;  ///< The digits that each box lacks, laid out like `cells_`.
  std::vector<int> copies_;     ///< Of each digit in each row and column.
  std::vector<int> settled_copies_;
  int clashes_ = 0;

  /// Empty unless the swaps are few and equally likely. Then one look-up makes all three choices.
  std::vector<Swap> every_swap_;
  /// Picked ahead, so that after a mispredicted branch the next swap is ready at once.
  std::array<Swap, 128> swaps_{};
  std::size_t next_swap_ = 0;
};

}  // namespace boardbench::sudoku
