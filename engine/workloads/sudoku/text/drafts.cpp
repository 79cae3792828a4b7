// Groups lines into grids, once it is clear which are rules, padding and titles.
#include <set>

#include "workloads/sudoku/text/foreign.hpp"
#include "workloads/sudoku/text/steps.hpp"

namespace boardbench::sudoku {
namespace {

bool has_cells(const Line& line) { return line.kind == Line::Kind::cells; }
bool is_empty_field(Symbol cell) { return cell == empty_field; }
bool is_stroke(Symbol cell) { return std::string_view("-*_").find(character_of(cell)) != npos; }
bool is_all(const Line& line, auto test) {
  return has_cells(line) && std::ranges::all_of(line.cells, test);
}

/// The first lines that have the same number of cells.
Lines alike(Lines lines) {
  return {lines.begin(), std::find_if(lines.begin() + 1, lines.end(), [&](const Line& line) {
            return !has_cells(line) || line.cells.size() != lines.front().cells.size();
          })};
}

/// The number that a line holds alone.
std::optional<int> number_on(const Line& line) {
  static const Pattern number(R"(-?\d{1,3}\.?|[1-9]\d{3,5})");
  const Tokens words = runs_of(uncommented(line.text), is_in_word);
  if (words.size() != 1 || !number.matches(words.front())) return std::nullopt;
  return std::stoi(std::string(words.front()));
}

/// A date, or words that happen to be spelt like cells, as `Dec 25` is.
bool is_name(const Line& line) {
  static const Pattern date(R"(^\W*(\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./](19|20)\d\d)\b)");
  const auto is_wordy = [](Symbol cell) { return is_given(cell) && character_of(cell) != 0; };
  if (line.cells.size() >= shortest_puzzle_word) return false;
  if (std::ranges::none_of(line.cells, is_wordy))
    return std::ranges::count_if(line.cells, is_written_blank) <= 3 && date.is_in(line.text);
  return std::ranges::count_if(line.cells, std::not_fn(is_given)) <= 3 &&
         !names_other_rules(line.text);
}

/// Labels set apart above the columns, as in `A,B,C,D` or `0 1 2 3`.
bool is_header(const Line& line) {
  const auto skips = [](Symbol left, Symbol right) { return right != left + 1; };
  return std::ranges::adjacent_find(line.cells, skips) == line.cells.end() &&
         runs_of(line.text, is_in_word).size() > 1;
}

/// Whether the first of `left` lines of one width is a title. It must be one that no grid needs.
bool is_title(const Line& line, std::size_t left, bool is_last) {
  const std::size_t width = line.cells.size();
  if (width >= min_size && left >= width) {
    return left % width != 0 && (is_header(line) || (width <= 10 && is_name(line)));
  }
  if (number_on(line)) return !is_last && (left == 1 || width < min_size);
  return left < min_size && is_name(line);
}

/// As many titles together as a grid has rows may be a spoilt grid, and so they are not all marked.
void mark_titles(std::span<Line> lines) {
  int titles = 0;
  for (std::size_t at = 0, end = 0; at < lines.size();) {
    Line& line = lines[at];
    const std::size_t width = line.cells.size();
    if (at == end) end += has_cells(line) ? alike(lines.subspan(at)).size() : 1;
    if (has_cells(line) && is_title(line, end - at, at + 1 == lines.size()) &&
        ++titles < min_size) {
      line.kind = Line::Kind::prose;
      // A grid has only one title of its own width, so its first row may be 1,2,3,4.
      if (end - ++at < width || width < min_size) continue;
    }
    titles = 0;
    at = std::min(end, at + std::max<std::size_t>(width, 1));
  }
}

/// A line of dashes, stars or underscores is a rule, unless rows of its very length have them for
/// blanks, or enough such lines stand together to make an empty grid.
void drop_rules(std::vector<Line>& lines) {
  const auto is_rule = [](const Line& line) { return is_all(line, is_stroke); };
  if (std::ranges::none_of(lines, is_rule)) return;
  std::set<std::pair<std::size_t, Symbol>> blanks;
  std::size_t together = 0;
  for (const Line& line : lines) {
    together = is_rule(line) ? together + 1 : 0;
    if (is_rule(line) ? together < std::max<std::size_t>(line.cells.size(), min_size)
                      : is_name(line))
      continue;
    for (const Symbol cell : line.cells) blanks.emplace(line.cells.size(), cell);
  }
  std::erase_if(lines, [&](const Line& line) {
    return is_rule(line) && !blanks.contains({line.cells.size(), line.cells.front()});
  });
}

/// Empty fields are padding if there is another way to write a blank, or if they only ever trail
/// the rows.
bool empty_fields_are_padding(Lines lines) {
  bool all_trail = true;
  for (const Line& line : lines) {
    const Symbols& cells = line.cells;
    if (!has_cells(line) || is_all(line, is_stroke) || is_name(line) || number_on(line)) continue;
    if (std::ranges::count(cells, 0) > 1 || std::ranges::any_of(cells, is_written_blank))
      return true;
    all_trail &= cells.back() == empty_field &&
                 std::ranges::is_partitioned(cells, std::not_fn(is_empty_field));
  }
  return all_trail;
}

/// Drops the rows of empty fields, and the other empty fields but for those in `kept_columns`.
void drop_padding(std::vector<Line>& lines, const std::set<std::size_t>& kept_columns) {
  std::erase_if(lines, [](const Line& line) { return is_all(line, is_empty_field); });
  for (Line& line : lines) {
    std::size_t column = 0;
    for (const Symbol cell : std::exchange(line.cells, {})) {
      if (kept_columns.contains(column++) || cell != empty_field) line.cells.push_back(cell);
    }
  }
}

std::set<std::size_t> columns_in_use(Lines lines) {
  std::set<std::size_t> columns;
  for (const Line& line : lines) {
    if (!has_cells(line) || is_all(line, is_stroke) || is_name(line)) continue;
    for (std::size_t column = 0; column < line.cells.size(); ++column) {
      if (line.cells[column] != empty_field) columns.insert(column);
    }
  }
  return columns;
}

/// Sixteen cells may be a 4x4 grid, or a row of a 16x16 one. The digits and the lines tell which.
bool are_whole_grids(Lines lines) {
  const std::size_t width = lines.front().cells.size();
  const int size = size_with(width);
  if (size == 0 || width > max_size || !has_cells(lines.front())) return size != 0;
  bool any_given = false;
  bool any_repeated = false;
  for (const Line& line : lines) {
    for (const Symbol cell : line.cells) {
      if (!is_given(cell)) continue;
      if (cell > size) return false;
      any_given = true;
      any_repeated = any_repeated || std::ranges::count(line.cells, cell) > 1;
    }
  }
  if (lines.size() % width != 0 || any_repeated) return true;
  if (!any_given) return false;
  throw LineError(
      lines.front().number,
      "these lines are ambiguous: each could be a {0}x{0} puzzle, or a row of a {1}x{1} one", size,
      width);
}

[[noreturn]] void refuse(Lines rows, Lines after) {
  const std::size_t width = rows.front().cells.size();
  if (!after.empty() && has_cells(after.front())) {
    throw LineError(after.front().number,
                    "this row has {} cells and the one on line {} has {}, so it is ambiguous which "
                    "cells are blank; give every row all its cells",
                    after.front().cells.size(), rows.back().number, width);
  }
  if (!shape_of(static_cast<int>(width))) {
    throw unreadable(rows.front(), fmt::format("has {} cells, which fit no grid", width));
  }
  throw LineError(rows.front().number,
                  "a grid with rows of {0} cells needs {0} rows, but there are {1} from here to "
                  "line {2}{3}",
                  width, rows.size(), rows.back().number,
                  after.empty() ? "" : fmt::format(", and then {}", excerpt(after.front().text)));
}

/// Lloyd and Amos put the box's side, and an integer that means nothing, before the rows.
bool has_side_header(Lines before, const Line& row) {
  const auto number = [&](std::size_t back) {
    const bool is_prose = back <= before.size() && before.last(back).front().is_prose();
    return is_prose ? number_on(before.last(back).front()) : std::nullopt;
  };
  const std::int64_t side = number(2).value_or(0);
  const auto width = std::ssize(row.cells);
  if (!number(1) || side < 2 || side > 10) return false;
  if (side * side == width || number(1) == width) return side * side == width;
  throw LineError(row.number, "the row has {} cells, which does not suit box side {}", width, side);
}

std::vector<Draft> group(std::vector<Line>& all) {
  drop_rules(all);
  mark_titles(all);
  const Lines lines = all;
  std::vector<Draft> drafts;
  for (std::size_t at = 0; at < lines.size();) {
    const Lines before = lines.first(at);
    const Lines rows = has_cells(lines[at]) ? alike(lines.subspan(at)) : lines.subspan(at, 1);
    at += rows.size();
    if (rows.front().is_prose()) continue;
    const bool has_header = has_cells(rows.front()) && has_side_header(before, rows.front());
    const std::size_t width = rows.front().cells.size();
    const std::size_t height = has_header || !are_whole_grids(rows) ? width : 1;
    const int size = size_with(width * height);
    if (size == 0 || rows.size() % height != 0) refuse(rows, lines.subspan(at));
    for (std::size_t top = 0; top < rows.size(); top += height) {
      Draft& draft = drafts.emplace_back(Draft{rows[top].number, size, rows.subspan(top, height)});
      if (top == 0 && !before.empty() && before.back().is_prose())
        draft.heading = before.back().text;
      if (top == 0 && has_header) draft.line = before.last(2).front().number;
    }
  }
  return drafts;
}

}  // namespace

std::vector<Draft> assemble(std::vector<Line>& lines) {
  const auto has_empty_field = [](const Line& line) {
    return std::ranges::any_of(line.cells, is_empty_field);
  };
  if (std::ranges::none_of(lines, has_empty_field)) return group(lines);
  // If empty fields are not all of one kind, the padding is the rows and columns that hold nothing.
  std::vector<Line> untouched = lines;
  try {
    if (empty_fields_are_padding(lines)) drop_padding(lines, {});
    return group(lines);
  } catch (const LineError& first) {
    lines = std::move(untouched);
    drop_padding(lines, columns_in_use(lines));
    try {
      return group(lines);
    } catch (const LineError&) {
      throw first;
    }
  }
}

}  // namespace boardbench::sudoku
