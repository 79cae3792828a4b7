#include "workloads/puzzles/generator/symmetry.hpp"

#include <algorithm>

namespace boardbench::puzzles {
namespace {

int image_of(int cell, Symmetry symmetry, int size) {
  const int row = cell / size;
  const int column = cell % size;
  const int last = size - 1;
  switch (symmetry) {
    case Symmetry::half_turn:
      return (last - row) * size + last - column;
    case Symmetry::quarter_turn:
      return column * size + last - row;
    case Symmetry::mirror:
      return row * size + last - column;
    case Symmetry::diagonal:
      return column * size + row;
    default:
      return cell;
  }
}

}  // namespace

std::vector<Orbit> orbits_of(Symmetry symmetry, int size) {
  std::vector<Orbit> orbits;
  for (int first = 0; first < size * size; ++first) {
    Orbit orbit{first};
    for (int cell = first; (cell = image_of(cell, symmetry, size)) != first;) orbit.push_back(cell);
    if (first == std::ranges::min(orbit)) orbits.push_back(orbit);
  }
  return orbits;
}

}  // namespace boardbench::puzzles
