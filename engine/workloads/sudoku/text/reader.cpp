#include "workloads/sudoku/text/reader.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "workloads/sudoku/search/units.hpp"
#include "workloads/sudoku/text/alphabet.hpp"
#include "workloads/sudoku/text/boxes.hpp"
#include "workloads/sudoku/text/drafts.hpp"
#include "workloads/sudoku/text/foreign.hpp"
#include "workloads/sudoku/text/format.hpp"
#include "workloads/sudoku/text/lines.hpp"

namespace boardbench::sudoku {
namespace {

/// The first two cells that share a unit and a digit.
std::optional<std::pair<int, int>> first_clash(const std::vector<Digit>& cells, Shape shape) {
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

/// The same question for 9x9, quickly: a sum of bits differs from their union when one repeats.
bool has_clash(const std::vector<Digit>& cells, Shape shape) {
  constexpr Shape classic{3, 3};
  if (shape != classic) return first_clash(cells, shape).has_value();
  std::array<unsigned, unit_count(classic)> unions{};
  unsigned sum = 0;
#pragma GCC unroll 81
  for (int cell = 0; cell < classic.cells(); ++cell) {
    const unsigned bit = (1U << cells[cell]) >> 1;
    for (const int unit : units_of(classic, cell)) unions[unit] |= bit;
    sum += 3 * bit;
  }
  for (const unsigned digits : unions) sum -= digits;
  return sum != 0;
}

void check_givens(const Puzzle& puzzle) {
  const auto& [shape, cells] = puzzle.givens;
  if (!has_clash(cells, shape)) return;
  const auto [first, second] = first_clash(cells, shape).value();
  const int size = shape.size();
  const Shape turned{shape.box_columns, shape.box_rows};
  throw LineError(
      puzzle.line,
      fmt::format(
          "givens clash in the puzzle on line {}: row {}, column {} and row {}, column {} "
          "both hold {}{}",
          puzzle.line, first / size + 1, first % size + 1, second / size + 1, second % size + 1,
          cells[first],
          has_clash(cells, turned) ? "" : "; they would not with --box " + name_of(turned)));
}

bool is_full(const Grid& grid) { return std::ranges::find(grid.cells, blank) == grid.cells.end(); }

/// Whether `later` keeps the givens of `puzzle`, adds some, and breaks no rule.
bool continues(const Grid& later, const Grid& puzzle) {
  const auto keeps = [](Digit given, Digit digit) { return given == blank || given == digit; };
  return std::ranges::equal(puzzle.cells, later.cells, keeps) && puzzle.cells != later.cells &&
         !has_clash(later.cells, puzzle.shape);
}

/// Whether one of the words stands above a grid or beside it, as its name.
bool is_called(const Draft& draft, std::initializer_list<std::string_view> words) {
  if (draft.rows.front().has_solution) return false;
  const std::string label = lowered(draft.heading) + lowered(draft.rows.front().text);
  return std::ranges::any_of(
      words, [&](std::string_view word) { return label.find(word) != std::string::npos; });
}

bool is_called_solution(const Draft& draft) {
  return is_called(draft, {"solution", "answer", "solved"});
}

/// Tells the puzzles of a file from the grids that only show them solved, or partly so.
class Sorter {
 public:
  Sorter(const std::vector<Draft>& drafts, const std::vector<Puzzle>& grids)
      : drafts_(drafts), grids_(grids) {}

  /// To be asked of each grid in turn.
  bool is_puzzle(std::size_t grid) {
    if (is_full(grids_[grid].givens)) return !solves_earlier(grid) && !solves_next(grid);
    if (!open_.empty() && continues(grid, open_.back()) &&
        is_called(drafts_[grid], {"state", "progress", "current"})) {
      return false;
    }
    open_.push_back(grid);
    return true;
  }

 private:
  /// A solution follows its puzzle, or the solutions follow all the puzzles in their order.
  bool solves_earlier(std::size_t grid) {
    if (unanswered_ < open_.size() && continues(grid, open_[unanswered_])) {
      ++unanswered_;
      return true;
    }
    if (open_.empty() || !continues(grid, open_.back())) return false;
    unanswered_ = open_.size();
    return true;
  }

  [[nodiscard]] bool solves_next(std::size_t grid) const {
    return grid + 1 < grids_.size() && continues(grid, grid + 1) &&
           (is_called_solution(drafts_[grid]) || grids_[grid].line == grids_[grid + 1].line);
  }

  [[nodiscard]] bool continues(std::size_t later, std::size_t puzzle) const {
    return sudoku::continues(grids_[later].givens, grids_[puzzle].givens);
  }

  const std::vector<Draft>& drafts_;
  const std::vector<Puzzle>& grids_;
  std::vector<std::size_t> open_;  // The puzzles with blanks so far.
  std::size_t unanswered_ = 0;     // The first of them whose solution may yet come.
};

std::vector<Puzzle> decode(const std::vector<Draft>& drafts, const ReadOptions& options) {
  std::map<int, Alphabet> alphabets;
  for (const Draft& draft : drafts) {
    alphabets.try_emplace(draft.size, draft.size).first->second.learn(draft.cells());
  }
  std::vector<Puzzle> grids;
  grids.reserve(drafts.size());
  for (const Draft& draft : drafts) {
    const Shape shape = options.reading == Reading::first ? shape_of(draft.size).value()
                                                          : shape_for(draft, options.box);
    grids.push_back(
        {alphabets.at(draft.size).decode(draft.cells(), shape, draft.line), draft.line});
  }
  return grids;
}

void drop_solutions(std::vector<Draft>& drafts, std::vector<Puzzle>& grids) {
  Sorter sorter(drafts, grids);
  for (std::size_t grid = 0; grid < grids.size(); ++grid) {
    if (!sorter.is_puzzle(grid)) drafts[grid].line = grids[grid].line = 0;
  }
  std::erase_if(drafts, [](const Draft& draft) { return draft.line == 0; });
  std::erase_if(grids, [](const Puzzle& grid) { return grid.line == 0; });
}

/// Refuses what certainly belongs to another game, and returns what may.
std::vector<LineError> doubts(Lines lines, const std::vector<Draft>& drafts,
                              const std::vector<Puzzle>& puzzles) {
  std::set<int> sizes;
  for (const Draft& draft : drafts) sizes.insert(draft.size);
  for (const int size : sizes) refuse_maps(lines, size);

  std::vector<LineError> found;
  if (const auto doubt = doubt_about(lines)) found.push_back(*doubt);
  if (const auto odd = std::ranges::find_if(drafts, has_irregular_walls); odd != drafts.end()) {
    found.emplace_back(odd->line, fmt::format("the walls on lines {} to {} are not those of boxes, "
                                              "and are left out; only plain Sudoku is solved",
                                              odd->line, odd->rows.back().number));
  }
  for (std::size_t next = 1; next < puzzles.size(); ++next) {
    if (!is_full(puzzles[next].givens) || is_full(puzzles[next - 1].givens) ||
        !is_called_solution(drafts[next]))
      continue;
    found.emplace_back(
        puzzles[next].line,
        "this solution does not complete the puzzle before it, so it is read as another puzzle");
    break;
  }
  return found;
}

std::string located(const LineError& error, std::string_view name) {
  return fmt::format("{}:{}: {}", name, error.line, error.what());
}

PuzzleList read_grids(Lines lines, std::string_view name, const ReadOptions& options) {
  try {
    std::vector<Draft> drafts = assemble(lines);
    PuzzleList list{decode(drafts, options), {}};
    if (options.reading != Reading::first) {
      drop_solutions(drafts, list.puzzles);
      for (const LineError& doubt : doubts(lines, drafts, list.puzzles)) {
        list.warnings.push_back(located(doubt, name));
      }
    }
    std::ranges::for_each(list.puzzles, check_givens);
    return list;
  } catch (const LineError& error) {
    throw explained(error, lines);
  }
}

}  // namespace

PuzzleList read_puzzles(std::string_view text, std::string_view name, const ReadOptions& options) {
  const auto foreign = foreign_format(text);
  const bool is_binary = text.find('\0') != std::string_view::npos;
  try {
    PuzzleList list =
        is_binary ? PuzzleList{} : read_grids(read_lines(text, options.reading), name, options);
    if (!list.puzzles.empty()) return list;
  } catch (const LineError& error) {
    if (!foreign) throw InputError("{}", located(error, name));
  }
  throw InputError("{} {}", name, foreign.value_or("holds no puzzle"));
}

}  // namespace boardbench::sudoku
