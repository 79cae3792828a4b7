#pragma once

#include <array>
#include <bit>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "workloads/sudoku/search/instances.hpp"
#include "workloads/sudoku/search/runner.hpp"
#include "workloads/sudoku/search/units.hpp"

namespace boardbench::sudoku {

inline constexpr Shape classic{3, 3};

/// A 9x9 grid from digits and dots. Cells past the end of the text are blank.
inline Grid grid_from(std::string_view text) {
  Grid grid;
  for (std::size_t cell = 0; cell < text.size(); ++cell) {
    grid.cells[cell] = text[cell] == '.' ? blank : static_cast<Digit>(text[cell] - '0');
  }
  return grid;
}

/// The collision score, counted afresh: ordered pairs of equal digits in each row, each column and
/// each box. One clashing pair in a line scores 2. Blanks clash with nothing.
inline int collisions(const Grid& grid) {
  const int size = grid.shape.size();
  std::vector<int> copies(unit_count(grid.shape) * size);
  int pairs = 0;
  for (int cell = 0; cell < grid.shape.cells(); ++cell) {
    if (grid.cells[cell] == blank) continue;
    for (const int unit : units_of(grid.shape, cell)) {
      pairs += copies[unit * size + grid.cells[cell] - 1]++;
    }
  }
  return 2 * pairs;
}

inline std::string key_of(const Grid& grid) { return {grid.cells.begin(), grid.cells.end()}; }

inline Grid instance(int size, int percent, std::uint64_t index = 0) {
  return make_instance(shape_of(size).value(), percent, 1, index, {}).value().givens;
}

inline Search search_of(std::string_view strategy, Shape shape, std::uint64_t restarts) {
  Search search;
  search.shape = shape;
  search.strategy = find_strategy(strategy);
  search.seed = 7;
  search.restarts = restarts;
  search.max_steps = default_max_steps(*search.strategy, shape, false);
  return search;
}

inline Search search_of(std::string_view strategy, const std::vector<Grid>& givens,
                        std::uint64_t restarts) {
  Search search = search_of(strategy, givens.front().shape, restarts);
  search.max_steps = default_max_steps(*search.strategy, search.shape, true);
  std::vector<Puzzle> puzzles(givens.size());
  for (std::size_t index = 0; index < givens.size(); ++index) puzzles[index].givens = givens[index];
  search.puzzles = std::make_shared<const std::vector<Puzzle>>(std::move(puzzles));
  return search;
}

enum class Curves { no, yes };

/// Every restart of the job, in order.
inline std::vector<Restart> record(const Search& search, Curves curves = Curves::no,
                                   Isa isa = best_isa()) {
  const Range all{0, search.restarts * (search.puzzles ? search.puzzles->size() : 1)};
  std::vector<Restart> restarts;
  Runner(search, isa).run_in_order(all, curves == Curves::yes, {}, [&](const Restart& restart) {
    restarts.push_back(restart);
  });
  return restarts;
}

/// Plain backtracking, on the cell with the fewest digits left, for sizes below 32.
class Backtracker {
 public:
  /// At most `limit` solutions of a puzzle whose givens do not clash.
  static std::vector<Grid> solve(const Grid& givens, std::size_t limit) {
    Backtracker backtracker(givens, limit);
    backtracker.search();
    return backtracker.solutions_;
  }

 private:
  Backtracker(const Grid& givens, std::size_t limit)
      : grid_(givens), used_(unit_count(givens.shape)), limit_(limit) {
    for (int cell = 0; cell < grid_.shape.cells(); ++cell) {
      units_.push_back(units_of(grid_.shape, cell));
      if (grid_.cells[cell] != blank) toggle(cell);
    }
  }

  void toggle(int cell) {
    for (const int unit : units_[cell]) used_[unit] ^= 1U << grid_.cells[cell];
  }

  [[nodiscard]] unsigned ruled_out(int cell) const {
    return used_[units_[cell][0]] | used_[units_[cell][1]] | used_[units_[cell][2]];
  }

  void search() {
    int cell = -1;
    for (int other = 0, most = -1; other < grid_.shape.cells(); ++other) {
      if (grid_.cells[other] != blank || std::popcount(ruled_out(other)) <= most) continue;
      cell = other;
      most = std::popcount(ruled_out(other));
    }
    if (cell < 0) return solutions_.push_back(grid_);
    for (Digit digit = 1; digit <= grid_.shape.size() && solutions_.size() < limit_; ++digit) {
      if ((ruled_out(cell) >> digit & 1) != 0) continue;
      grid_.cells[cell] = digit;
      toggle(cell);
      search();
      toggle(cell);
      grid_.cells[cell] = blank;
    }
  }

  Grid grid_;
  std::vector<std::array<int, 3>> units_;
  std::vector<unsigned> used_;
  std::size_t limit_;
  std::vector<Grid> solutions_;
};

/// A 9x9 puzzle with one solution and no given to spare.
inline Grid minimal_puzzle(std::uint64_t index) {
  Grid puzzle = instance(9, 100, index);
  for (int step = 0; step < 81; ++step) {
    Digit& cell = puzzle.cells[step * 31 % 81];
    const Digit given = std::exchange(cell, blank);
    if (Backtracker::solve(puzzle, 2).size() > 1) cell = given;
  }
  return puzzle;
}

/// The digits 1 to 3 fill row 1 of the second box and row 2 of the third. That leaves them three
/// cells of the first box, of which one is taken. Singles and locked candidates do not see it.
inline Grid subtly_unsolvable() { return grid_from("...123.........123..4"); }

}  // namespace boardbench::sudoku
