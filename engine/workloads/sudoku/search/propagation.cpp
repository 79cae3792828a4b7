#include "workloads/sudoku/search/propagation.hpp"

#include <algorithm>

#include "workloads/sudoku/search/units.hpp"

namespace boardbench::sudoku {
namespace {

/// The digits that are in at least one, and in at least two, of some sets.
struct Sightings {
  DigitSet once;
  DigitSet twice;

  void add(DigitSet digits) {
    twice |= once & digits;
    once |= digits;
  }
};

}  // namespace

Propagator::Propagator(Shape shape)
    : shape_(shape),
      cells_(unit_count(shape) * shape.size()),
      candidates_(shape.cells()),
      crossings_(shape.size()) {
  std::vector<int> filled(unit_count(shape));
  for (int cell = 0; cell < shape.cells(); ++cell) {
    for (const int unit : units_.emplace_back(units_of(shape, cell))) {
      cells_[unit * shape.size() + filled[unit]++] = cell;
    }
  }
}

bool Propagator::propagate(const Grid& givens, const std::stop_token& stop) {
  std::ranges::fill(candidates_, DigitSet::up_to(shape_.size()));
  due_.assign(unit_count(shape_), Rule::none);
  for (int cell = 0; cell < shape_.cells(); ++cell) {
    if (givens.cells[cell] != blank) narrow(cell, DigitSet::of(givens.cells[cell]));
  }
  return apply_rules(stop);
}

bool Propagator::strike_out(int cell, Digit digit, const std::stop_token& stop) {
  narrow(cell, candidates_[cell] - DigitSet::of(digit));
  return apply_rules(stop);
}

bool Propagator::apply_rules(const std::stop_token& stop) {
  for (Rule rule{}; (rule = std::ranges::min(due_)) != Rule::none;) {
    for (int unit = 0; unit < unit_count(shape_); ++unit) {
      if (stop.stop_requested()) return true;
      if (due_[unit] == rule && !apply_due_rule(unit)) return false;
    }
  }
  return true;
}

bool Propagator::apply_due_rule(int unit) {
  if (due_[unit] == Rule::singles) {
    due_[unit] = Rule::locked_candidates;
    return apply_singles(unit);
  }
  due_[unit] = Rule::none;
  if (unit / shape_.size() == box_kind) {
    apply_locked_candidates(unit, row_kind);
    apply_locked_candidates(unit, column_kind);
  } else {
    apply_locked_candidates(unit, box_kind);
  }
  return true;
}

std::span<const int> Propagator::cells_of(int unit) const {
  return std::span(cells_).subspan(unit * shape_.size(), shape_.size());
}

void Propagator::narrow(int cell, DigitSet digits) {
  if (digits == candidates_[cell]) return;
  candidates_[cell] = digits;
  for (const int unit : units_[cell]) due_[unit] = Rule::singles;
}

/// A cell's only digit goes nowhere else in the unit, and a digit's only cell takes no other.
bool Propagator::apply_singles(int unit) {
  DigitSet placed;
  Sightings seen;
  for (const int cell : cells_of(unit)) {
    const DigitSet digits = candidates_[cell];
    seen.add(digits);
    if (digits.has_several()) continue;
    if ((digits - placed).empty()) return false;
    placed |= digits;
  }
  if (seen.once != DigitSet::up_to(shape_.size())) return false;
  for (const int cell : cells_of(unit)) {
    const DigitSet digits = candidates_[cell];
    if (!digits.has_several()) continue;
    const DigitSet only_here = digits - seen.twice;
    if (only_here.has_several()) return false;
    narrow(cell, only_here.empty() ? digits - placed : only_here);
  }
  return true;
}

/// If all of a unit's cells for a digit lie in one crossing unit, the rest of that unit cannot take
/// the digit.
void Propagator::apply_locked_candidates(int unit, int crossing_kind) {
  const int size = shape_.size();
  std::ranges::fill(crossings_, DigitSet{});
  for (const int cell : cells_of(unit)) {
    if (!candidates_[cell].has_several()) continue;
    crossings_[units_[cell][crossing_kind] - crossing_kind * size] |= candidates_[cell];
  }
  Sightings seen;
  for (const DigitSet digits : crossings_) seen.add(digits);
  const int kind = unit / size;
  for (int crossing = 0; crossing < size; ++crossing) {
    const DigitSet locked = crossings_[crossing] - seen.twice;
    if (locked.empty()) continue;
    for (const int cell : cells_of(crossing_kind * size + crossing)) {
      if (units_[cell][kind] != unit) narrow(cell, candidates_[cell] - locked);
    }
  }
}

}  // namespace boardbench::sudoku
