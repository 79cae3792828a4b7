#include "workloads/sudoku/text/reader.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "core/error.hpp"
#include "workloads/sudoku/text/alphabet.hpp"
#include "workloads/sudoku/text/lines.hpp"

namespace boardbench::sudoku {
namespace {

using Lines = std::span<Line>;

/// A puzzle whose symbols are yet to be decoded.
struct Draft {
  int line = 0;
  int size = 0;
  std::vector<Symbol> cells;
};

int width_of(const Line& line) { return static_cast<int>(line.cells.size()); }

/// The size of the grid that has this many cells, if there is one.
std::optional<int> size_with(int cells) {
  const auto size = static_cast<int>(std::lround(std::sqrt(cells)));
  return size * size == cells && shape_of(size) ? std::optional(size) : std::nullopt;
}

bool repeats_a_given(const Line& line) {
  std::set<std::pair<Symbol::Kind, int>> seen;
  return std::ranges::any_of(line.cells, [&](Symbol cell) {
    return cell.is_given() && !seen.emplace(cell.kind, cell.value).second;
  });
}

/// Sixteen cells may be a 4x4 grid, or a row of a 16x16 one. The digits and the lines tell which.
bool are_whole_grids(Lines lines) {
  const int width = width_of(lines.front());
  const std::optional<int> size = size_with(width);
  if (!size || !shape_of(width)) return size.has_value();
  bool any_given = false;
  for (const Line& line : lines) {
    for (const Symbol cell : line.cells) {
      if (!cell.is_given()) continue;
      if (cell.kind == Symbol::Kind::letter || cell.value > *size) return false;
      any_given = true;
    }
  }
  if (lines.size() % width != 0 || std::ranges::any_of(lines, repeats_a_given)) return true;
  if (!any_given) return false;
  throw LineError(lines.front().number,
                  fmt::format("these lines are ambiguous: each could be a {0}x{0} puzzle, or a row "
                              "of a {1}x{1} one",
                              *size, width));
}

class Assembler {
 public:
  std::vector<Draft> assemble(Lines rest) {
    while (!rest.empty()) rest = rest.subspan(take(rest));
    return std::move(drafts_);
  }

 private:
  /// Each of these returns how many lines it used.
  std::size_t take(Lines rest) {
    switch (rest.front().kind) {
      case Line::Kind::puzzle:
        add(rest.first(1), size_with(width_of(rest.front())).value());
        return 1;
      case Line::Kind::integer:
        return take_with_header(rest);
      case Line::Kind::cells:
        return take_alike(rest);
      default:
        return 1;
    }
  }

  /// The box's side, an integer that means nothing, and the rows.
  std::size_t take_with_header(Lines rest) {
    const Line& header = rest.front();
    const int side = header.integer;
    if (rest.size() < 2 || rest[1].kind != Line::Kind::integer) {
      throw LineError(header.number,
                      fmt::format("the lone number {} is neither a row nor a puzzle", side));
    }
    if (side < 2 || side * side > max_size) {
      throw LineError(header.number, fmt::format("a box side of {} is not from 2 to 10", side));
    }
    const int size = side * side;
    const Lines rows = rest.subspan(2, std::min<std::size_t>(size, rest.size() - 2));
    for (const Line& row : rows) {
      if (width_of(row) == size) continue;
      throw LineError(row.number, fmt::format("the row has {} cells, but box side {} needs {}",
                                              width_of(row), side, size));
    }
    if (std::ssize(rows) < size) {
      throw LineError(header.number, fmt::format("box side {} needs {} rows, but {} follow", side,
                                                 size, rows.size()));
    }
    add(rows, size);
    drafts_.back().line = header.number;
    return 2 + rows.size();
  }

  /// The next lines that have the same number of cells.
  std::size_t take_alike(Lines rest) {
    const int width = width_of(rest.front());
    const auto end = std::ranges::find_if(rest, [&](const Line& line) {
      return line.kind != Line::Kind::cells || width_of(line) != width;
    });
    const Lines alike(rest.begin(), end);
    const bool whole = are_whole_grids(alike);
    const std::size_t lines_each = whole ? 1 : width;
    if (!whole && (!shape_of(width) || alike.size() % lines_each != 0)) {
      refuse(alike, end == rest.end() ? nullptr : &*end);
    }
    for (std::size_t first = 0; first < alike.size(); first += lines_each) {
      add(alike.subspan(first, lines_each), whole ? size_with(width).value() : width);
    }
    return alike.size();
  }

  [[noreturn]] static void refuse(Lines rows, const Line* next) {
    const int width = width_of(rows.front());
    if (next != nullptr && !next->cells.empty()) {
      throw LineError(next->number,
                      fmt::format("this row has {} cells and the one on line {} has {}, so it is "
                                  "ambiguous which cells are blank; give every row all its cells",
                                  width_of(*next), rows.back().number, width));
    }
    if (!shape_of(width)) {
      throw LineError(
          rows.front().number,
          fmt::format("{} cells are neither a row nor a whole grid of a size from {} to "
                      "{} that has boxes",
                      width, min_size, max_size));
    }
    throw LineError(rows.front().number,
                    fmt::format("a grid with rows of {0} cells needs {0} rows, but there are {1} "
                                "from here to line {2}",
                                width, rows.size(), rows.back().number));
  }

  void add(Lines lines, int size) {
    Draft draft{lines.front().number, size, std::move(lines.front().cells)};
    for (const Line& line : lines.subspan(1)) {
      draft.cells.insert(draft.cells.end(), line.cells.begin(), line.cells.end());
    }
    drafts_.push_back(std::move(draft));
  }

  std::vector<Draft> drafts_;
};

void check_givens(const Puzzle& puzzle) {
  const Grid& grid = puzzle.givens;
  const int size = grid.shape.size();
  constexpr int nobody = -1;
  std::vector<int> holders(3 * size * size, nobody);  // By row, column or box, and digit.
  for (int cell = 0; cell < size * size; ++cell) {
    const int digit = grid.cells[cell];
    if (digit == blank) continue;
    const int row = cell / size;
    const int column = cell % size;
    for (const int unit : {row, size + column, 2 * size + grid.shape.box_of(row, column)}) {
      const int other = std::exchange(holders[unit * size + digit - 1], cell);
      if (other == nobody) continue;
      throw LineError(
          puzzle.line,
          fmt::format("givens clash in the puzzle on line {}: row {}, column {} and "
                      "row {}, column {} both hold {}",
                      puzzle.line, other / size + 1, other % size + 1, row + 1, column + 1, digit));
    }
  }
}

std::vector<Puzzle> decode(const std::vector<Draft>& drafts) {
  std::map<int, Alphabet> alphabets;
  for (const Draft& draft : drafts) {
    alphabets.try_emplace(draft.size, draft.size).first->second.learn(draft.cells);
  }
  std::vector<Puzzle> puzzles;
  puzzles.reserve(drafts.size());
  for (const Draft& draft : drafts) {
    puzzles.push_back({alphabets.at(draft.size).decode(draft.cells, draft.line), draft.line});
    check_givens(puzzles.back());
  }
  return puzzles;
}

}  // namespace

std::vector<Puzzle> read_puzzles(std::string_view text, std::string_view name) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("{} is binary or UTF-16; save it as plain text or CSV, in UTF-8", name);
  }
  try {
    std::vector<Line> lines = read_lines(text);
    std::vector<Puzzle> puzzles = decode(Assembler().assemble(lines));
    if (puzzles.empty()) throw InputError("{} holds no puzzle", name);
    return puzzles;
  } catch (const LineError& error) {
    throw InputError("{}:{}: {}", name, error.line, error.what());
  }
}

}  // namespace boardbench::sudoku
