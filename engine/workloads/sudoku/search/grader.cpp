#include "workloads/sudoku/search/grader.hpp"

#include <span>

#include "workloads/sudoku/search/units.hpp"

namespace boardbench::sudoku {
namespace {

using Digits = std::uint32_t;

constexpr Digits without_lowest(Digits digits) { return digits & (digits - 1); }
constexpr bool has_two(Digits digits) {
  return without_lowest(digits) != 0 && without_lowest(without_lowest(digits)) == 0;
}

/// Counts, for all digits at once, in how many of some sets each of them is.
struct Seen {
  Digits once = 0;
  Digits twice = 0;  // Or more.

  void add(Digits digits) {
    twice |= once & digits;
    once |= digits;
  }
};

/// Says whether any of the digits was there.
bool strike(Digits& candidates, Digits digits) {
  const bool any = (candidates & digits) != 0;
  candidates &= ~digits;
  return any;
}

/// Two cells with the same two candidates take them from the rest of their unit: a naked pair. Two
/// digits with the same two places leave no room there for others: a hidden pair.
bool strike_pairs_in(std::span<Digits* const> unit) {
  Seen seen;
  Digits thrice = 0;
  for (const Digits* cell : unit) {
    thrice |= seen.twice & *cell;
    seen.add(*cell);
  }
  bool struck = false;
  for (std::size_t first = 0; first < unit.size(); ++first) {
    for (std::size_t second = first + 1; second < unit.size(); ++second) {
      Digits& one = *unit[first];
      Digits& other = *unit[second];
      if (const Digits hidden = one & other & ~thrice; has_two(hidden)) {
        struck |= strike(one, ~hidden);
        struck |= strike(other, ~hidden);
      } else if (one == other && has_two(one)) {
        for (Digits* cell : unit) struck |= cell != &one && cell != &other && strike(*cell, one);
      }
    }
  }
  return struck;
}

}  // namespace

Grader::Grader(Shape shape) : size_(shape.size()), empty_grid_(shape.cells()) {
  for (int index = 0; index < shape.cells(); ++index) {
    Cell& cell = empty_grid_[index];
    cell.candidates = (Digits{1} << size_) - 1;
    const std::array units = units_of(shape, index);
    for (int kind = 0; kind < 3; ++kind) cell.units[kind] = static_cast<std::uint8_t>(units[kind]);
  }
}

Difficulty Grader::grade(const Grid& puzzle) {
  if (yields_to_singles(puzzle)) return Difficulty::easy;
  return yields_to_pairs_and_locks() ? Difficulty::medium : Difficulty::hard;
}

bool Grader::has_grade(const Grid& puzzle, Difficulty wanted) {
  return wanted == Difficulty::easy ? yields_to_singles(puzzle) : grade(puzzle) == wanted;
}

bool Grader::yields_to_singles(const Grid& puzzle) {
  placed_ = {};
  open_.resize(empty_grid_.size());
  std::size_t open = 0;
  for (std::size_t index = 0; index < empty_grid_.size(); ++index) {
    const Digits given = (Digits{1} << puzzle.cells[index]) >> 1;
    for (const int unit : empty_grid_[index].units) placed_[unit] |= given;
    open_[open] = empty_grid_[index];
    open += given == 0 ? 1 : 0;
  }
  open_.resize(open);
  place_singles();
  return open_.empty();
}

bool Grader::yields_to_pairs_and_locks() {
  while (!open_.empty()) {
    const bool in_rows = strike_locked(row_kind);
    const bool in_columns = strike_locked(column_kind);
    if (!in_rows && !in_columns && !strike_pairs()) return false;
    place_singles();
  }
  return true;
}

/// Each round places every single that it can see, with no branch that depends on the puzzle.
void Grader::place_singles() {
  for (std::size_t before = 0; before != open_.size();) {
    before = open_.size();
    std::array<Seen, 3 * largest_size> seen{};
    for (Cell& cell : open_) {
      for (const int unit : cell.units) cell.candidates &= ~placed_[unit];
      for (const int unit : cell.units) seen[unit].add(cell.candidates);
    }
    std::size_t open = 0;
    for (const Cell cell : open_) {
      const auto [row, column, box] = cell.units;
      const Digits hidden =
          cell.candidates & ~(seen[row].twice & seen[column].twice & seen[box].twice);
      const Digits naked = cell.candidates * Digits{without_lowest(cell.candidates) == 0};
      for (const int unit : cell.units) placed_[unit] |= hidden | naked;
      open_[open] = cell;
      open += (hidden | naked) == 0 ? 1 : 0;
    }
    open_.resize(open);
  }
}

/// A segment is where a line crosses a box. A digit that a box has in one segment only leaves the
/// rest of that line (pointing), and one that a line has in one segment only leaves the rest of
/// that box (box-line reduction).
bool Grader::strike_locked(int line_kind) {
  const auto segment_of = [&](const Cell& cell) {
    return (cell.units[line_kind] - line_kind * size_) * size_ + cell.units[box_kind] - 2 * size_;
  };
  std::array<Digits, largest_size * largest_size> segments{};
  std::array<Seen, 3 * largest_size> seen{};  // In how many segments of each unit.
  for (const Cell& cell : open_) {
    const Digits fresh = cell.candidates & ~segments[segment_of(cell)];
    segments[segment_of(cell)] |= fresh;
    seen[cell.units[line_kind]].add(fresh);
    seen[cell.units[box_kind]].add(fresh);
  }
  UnitDigits locked{};  // The digits that a crossing unit holds to one segment of each unit.
  for (const Cell& cell : open_) {
    locked[cell.units[line_kind]] |= cell.candidates & ~seen[cell.units[box_kind]].twice;
    locked[cell.units[box_kind]] |= cell.candidates & ~seen[cell.units[line_kind]].twice;
  }
  bool struck = false;
  for (Cell& cell : open_) {
    const int line = cell.units[line_kind];
    const int box = cell.units[box_kind];
    struck |= strike(cell.candidates,
                     (locked[line] & seen[box].twice) | (locked[box] & seen[line].twice));
  }
  return struck;
}

bool Grader::strike_pairs() {
  std::array<std::array<Digits*, largest_size>, 3 * largest_size> members;
  std::array<std::size_t, 3 * largest_size> counts{};
  for (Cell& cell : open_) {
    for (const int unit : cell.units) members[unit][counts[unit]++] = &cell.candidates;
  }
  bool struck = false;
  for (int unit = 0; unit < 3 * size_; ++unit) {
    struck |= strike_pairs_in(std::span(members[unit]).first(counts[unit]));
  }
  return struck;
}

}  // namespace boardbench::sudoku
