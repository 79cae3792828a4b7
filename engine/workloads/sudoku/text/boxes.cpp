// The shape of a grid's boxes, from the walls that a file draws between its cells and rows.
#include <map>

#include "workloads/sudoku/text/format.hpp"
#include "workloads/sudoku/text/steps.hpp"

namespace boardbench::sudoku {
namespace {

/// What stands between one cell and the next, or one row and the next.
using Gaps = std::vector<std::string>;

constexpr int even = 0;        // All gaps are alike.
constexpr int irregular = -1;  // They differ, but not as boxes would make them.

/// The side of a box, if every so many gaps are of one sort and all the others of another.
int period_of(const Gaps& gaps) {
  const auto wall = std::ranges::find_if(gaps, [&](const auto& gap) { return gap != gaps[0]; });
  if (wall == gaps.end()) return even;
  const std::size_t side = wall - gaps.begin() + 1;
  for (std::size_t gap = 0; gap < gaps.size(); ++gap) {
    if (gaps[gap] != ((gap + 1) % side == 0 ? *wall : gaps[0])) return irregular;
  }
  return (gaps.size() + 1) % side == 0 ? static_cast<int>(side) : irregular;
}

/// Without spaces, separators and quotes.
Gaps inked(Gaps gaps) {
  const auto is_invisible = [](char c) { return std::string_view(" \t,;\"").find(c) != npos; };
  for (std::string& gap : gaps) std::erase_if(gap, is_invisible);
  return gaps;
}

/// None, unless each cell is one character or each is one word.
Gaps gaps_in(const Line& row) {
  Tokens cells = runs_of(uncommented(row.text), is_in_word);
  if (cells.size() != row.cells.size()) cells = characters_of(cells);
  Gaps gaps;
  for (std::size_t cell = 1; cells.size() == row.cells.size() && cell < cells.size(); ++cell) {
    gaps.emplace_back(cells[cell - 1].end(), cells[cell].begin());
  }
  return gaps;
}

/// The lines between rows, without their comments. An empty line counts as a space.
Gaps gaps_between(Lines rows) {
  Gaps gaps;
  for (std::size_t row = 1; row < rows.size(); ++row) {
    std::string& gap = gaps.emplace_back(rows[row].number - rows[row - 1].number, ' ');
    for (std::string_view rest(rows[row - 1].text.end(), rows[row].text.begin()); !rest.empty();) {
      const std::string_view line = take_line(rest);
      gap += line.substr(0, line.find_first_of("#%/"));
    }
  }
  return gaps;
}

/// The sides of a box, as far as they are shown; 0 where they are not.
struct Sides {
  int rows = 0;
  int columns = 0;

  [[nodiscard]] bool allow(Shape shape) const {
    return (rows == 0 || rows == shape.box_rows) && (columns == 0 || columns == shape.box_columns);
  }
};

/// Most rows must agree. `seen` says which part of the gaps counts.
Sides sides_of(const Draft& draft, auto seen) {
  Sides sides{.rows = std::max(period_of(seen(gaps_between(draft.rows))), 0)};
  std::map<int, int> votes;
  for (const Line& row : draft.rows) {
    const int period = period_of(seen(gaps_in(row)));
    if (period > 0 && 2 * ++votes[period] > draft.size) sides.columns = period;
  }
  return sides;
}

Shape drawn_shape(const Draft& draft, Sides sides, std::optional<Shape> asked) {
  if (asked && sides.allow(*asked)) return *asked;
  const Shape shape{sides.rows != 0 ? sides.rows : draft.size / sides.columns,
                    sides.columns != 0 ? sides.columns : draft.size / sides.rows};
  if (shape.size() != draft.size) {
    throw LineError(draft.line, "the boxes drawn are {}, but a box of this grid has {} cells",
                    name_of(shape), draft.size);
  }
  if (!asked) return shape;
  throw LineError(draft.line, "the boxes drawn are {}, but --box says {}", name_of(shape),
                  name_of(*asked));
}

}  // namespace

Shape shape_for(const Draft& draft, std::optional<Shape> asked) {
  const Shape usual = shape_of(draft.size).value();
  if (asked && asked->size() != draft.size) asked.reset();
  const bool has_one_shape = draft.size == 4 || draft.size == 9;
  if (has_one_shape || draft.rows.size() == 1) return asked.value_or(usual);

  const Sides drawn = sides_of(draft, inked);
  if (drawn.rows != 0 || drawn.columns != 0) return drawn_shape(draft, drawn, asked);
  if (asked) return *asked;
  // Spaces may be there for the eye alone, so they can do no more than turn the usual box.
  const Sides spaced = sides_of(draft, std::identity{});
  const Shape turned{usual.box_columns, usual.box_rows};
  return spaced.allow(turned) && !spaced.allow(usual) ? turned : usual;
}

bool has_irregular_walls(const Draft& draft) {
  const auto is_irregular = [](const Line& row) {
    const auto is_bar = [](unsigned char c) { return c == '|' || c >= 128; };  // Or box drawing.
    return std::ranges::any_of(row.text, is_bar) && period_of(inked(gaps_in(row))) == irregular;
  };
  return draft.rows.size() > 1 && std::ranges::count_if(draft.rows, is_irregular) > 1;
}

}  // namespace boardbench::sudoku
