#include "workloads/sudoku/search/clashes.hpp"

#include <array>
#include <vector>

#include "workloads/sudoku/search/units.hpp"

namespace boardbench::sudoku {

bool has_clash(std::span<const Digit> cells, Shape shape) {
  constexpr Shape classic{3, 3};
  if (shape != classic) return first_clash(cells, shape).has_value();
  // These come by the million. Each unit counts each digit in four bits, without a branch.
  constexpr std::uint64_t more_than_one = 0xeeeeeeeee;
  static constexpr std::array<std::uint64_t, 10> one_of{
      0, 0x1, 0x10, 0x100, 0x1000, 0x10000, 0x100000, 0x1000000, 0x10000000, 0x100000000};
  std::array<std::uint64_t, unit_count(classic)> counts{};
#pragma GCC unroll 81
  for (int cell = 0; cell < classic.cells(); ++cell) {
    for (const int unit : units_of(classic, cell)) counts[unit] += one_of[cells[cell]];
  }
  std::uint64_t anywhere = 0;
#pragma GCC unroll 27
  for (const std::uint64_t count : counts) anywhere |= count;
  return (anywhere & more_than_one) != 0;
}

std::optional<std::pair<int, int>> first_clash(std::span<const Digit> cells, Shape shape) {
  constexpr int nobody = -1;
  std::vector<int> holders(unit_count(shape) * shape.size(), nobody);  // By unit and digit.
  for (int cell = 0; cell < shape.cells(); ++cell) {
    if (cells[cell] == blank) continue;
    for (const int unit : units_of(shape, cell)) {
      const int other = std::exchange(holders[unit * shape.size() + cells[cell] - 1], cell);
      if (other != nobody) return std::pair(other, cell);
    }
  }
  return std::nullopt;
}

std::optional<Shape> box_without_clash(std::span<const Digit> cells, int size) {
  for (int columns = 2; 2 * columns <= size; ++columns) {
    const Shape box{size / columns, columns};
    if (box.size() == size && !has_clash(cells, box)) return box;
  }
  return std::nullopt;
}

}  // namespace boardbench::sudoku
