#include "workloads/sudoku/text/drafts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "workloads/sudoku/text/characters.hpp"

namespace boardbench::sudoku {
namespace {

int width_of(const Line& line) { return static_cast<int>(line.cells.size()); }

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
        heading_ = rest.front().text;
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
    Draft draft{lines.front().number, size, lines, std::exchange(heading_, {}), {}};
    for (const Line& line : lines.size() > 1 ? lines : Lines{}) {
      draft.joined.insert(draft.joined.end(), line.cells.begin(), line.cells.end());
    }
    drafts_.push_back(std::move(draft));
  }

  std::vector<Draft> drafts_;
  std::string_view heading_;
};

}  // namespace

std::vector<Draft> assemble(Lines lines) { return Assembler().assemble(lines); }

}  // namespace boardbench::sudoku
