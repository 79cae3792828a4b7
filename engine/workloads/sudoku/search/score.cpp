#include "workloads/sudoku/search/score.hpp"

#include <vector>

#include "workloads/sudoku/search/units.hpp"

namespace boardbench::sudoku {

int collisions(const Grid& grid) {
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

}  // namespace boardbench::sudoku
