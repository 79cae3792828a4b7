// Any bytes are either refused with an InputError, or give puzzles whose digits are in range.
#include <algorithm>
#include <cstdlib>

#include "core/error.hpp"
#include "workloads/sudoku/text/reader.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace boardbench;
  try {
    for (const sudoku::Puzzle& puzzle : sudoku::read_puzzles({data, size}, "input", {}).puzzles) {
      const sudoku::Grid& grid = puzzle.givens;
      if (std::ssize(grid.cells) != grid.shape.cells()) std::abort();
      if (std::ranges::max(grid.cells) > grid.shape.size()) std::abort();
    }
  } catch (const InputError&) {
    return 0;
  }
  return 0;
}
