// Tells the puzzles of a file from the grids that only show them solved.
#include "workloads/sudoku/search/clashes.hpp"
#include "workloads/sudoku/text/steps.hpp"

namespace boardbench::sudoku {
namespace {

bool is_full(const Puzzle& grid) {
  return std::ranges::find(grid.givens.cells, blank) == grid.givens.cells.end();
}

/// A grid that was found to be no puzzle has line 0.
class Sorter {
 public:
  Sorter(std::span<Puzzle> grids, bool learns_boxes) : grids_(grids), learns_boxes_(learns_boxes) {}

  /// To be asked of each grid in turn.
  bool is_puzzle(Puzzle& grid, Label label) {
    if (is_full(grid))
      return !solves_earlier(grid, label) && !label.beside_puzzle && !solves_next(grid, label);
    if (label.state && continues(grid, last_open_)) return false;
    last_open_ = &grid;
    return true;
  }

 private:
  /// A solution follows its puzzle, or the solutions follow all the puzzles in their order.
  bool solves_earlier(const Puzzle& grid, Label label) {
    while (unanswered_ < &grid && (unanswered_->line == 0 || is_full(*unanswered_))) ++unanswered_;
    Puzzle* puzzle =
        !label.beside_puzzle && continues(grid, unanswered_) ? unanswered_ : last_open_;
    if (!continues(grid, puzzle)) return false;
    unanswered_ = puzzle + 1;
    return true;
  }

  bool solves_next(Puzzle& grid, Label label) const {
    Puzzle* next = &grid + 1;
    return &grid != &grids_.back() && (label.solution || grid.line == next->line) &&
           continues(grid, next);
  }

  /// Whether `later` keeps the givens of `puzzle`, adds some, and breaks no rule.
  bool continues(const Puzzle& later, Puzzle* puzzle) const {
    const auto keeps = [](Digit given, Digit digit) { return given == blank || given == digit; };
    const Symbols& digits = later.givens.cells;
    if (puzzle == nullptr || puzzle->givens.cells == digits ||
        !std::ranges::equal(puzzle->givens.cells, digits, keeps)) {
      return false;
    }
    Shape& box = puzzle->givens.shape;
    if (learns_boxes_ && is_full(later) && has_clash(digits, box))
      box = box_without_clash(digits, box.size()).value_or(box);
    return !has_clash(digits, box);
  }

  std::span<Puzzle> grids_;
  bool learns_boxes_;
  Puzzle* last_open_ = nullptr;
  Puzzle* unanswered_ = grids_.data();  // The first puzzle whose solution may yet come.
};

}  // namespace

std::optional<LineError> drop_solutions(std::vector<Puzzle>& grids, std::span<const Label> labels,
                                        bool learns_boxes) {
  Sorter sorter(grids, learns_boxes);
  std::optional<LineError> doubt;
  const Puzzle* before = nullptr;
  for (Puzzle& grid : grids) {
    const Label label = labels[&grid - grids.data()];
    if (!sorter.is_puzzle(grid, label)) grid.line = 0;
    if (grid.line == 0) continue;
    if (!doubt && label.solution && is_full(grid) && before && !is_full(*before)) {
      doubt = LineError(grid.line, "this solution does not fit its puzzle, so it is read as one");
    }
    before = &grid;
  }
  std::erase_if(grids, [](const Puzzle& grid) { return grid.line == 0; });
  return doubt;
}

}  // namespace boardbench::sudoku
