#include "workloads/sudoku/text/foreign.hpp"

#include <map>

namespace boardbench::sudoku {
namespace {

/// The words of a line, or else its letters and digits, if there are just `count` of them.
Tokens labels_in(std::string_view line, std::size_t count) {
  static const Pattern blank_cell(R"([.-]|\b(null|none|nil|nan|na)\b)");
  line = uncommented(line);
  Tokens labels = runs_of(line, is_alphanumeric);
  if (labels.size() != count) labels = characters_of(labels);
  return labels.size() == count && !blank_cell.is_in(line) ? labels : Tokens{};
}

/// How many lines at the start of `lines` make a map, on one line or a row to each.
std::size_t height_of_map(Lines lines, int size) {
  const auto cells = static_cast<std::size_t>(size) * size;
  const std::size_t height = labels_in(lines.front().text, cells).empty() ? size : 1;
  std::map<std::string_view, Symbol> known{{"0", 0}, {"x", 0}, {"X", 0}};
  Symbols map;
  for (const Line& line : lines.first(std::min(height, lines.size()))) {
    const Tokens labels = labels_in(line.text, cells / height);
    if (labels.empty()) return 0;
    for (const std::string_view label : labels) {
      map.push_back(known.try_emplace(label, 1 + known.size() % 127).first->second);
    }
  }
  return map.size() == cells && is_map(map, size) ? height : 0;
}

/// Each cell is a word of rising digits, or has a place for each digit.
bool has_pencil_marks(std::string_view line) {
  static const Pattern lists(R"([^\w.]*(1?2?3?4?5?6?7?8?9?[^\w.*?-]+)*1?2?3?4?5?6?7?8?9?)");
  static const Pattern places("([.01][.02][.03][.04][.05][.06][.07][.08][.09]){81}");
  const Tokens words = runs_of(line, is_digit);
  const std::size_t count = words.size();
  const auto several = std::ranges::count_if(words, [](auto word) { return word.size() > 1; });
  return ((count == 4 || count == 6 || count == 9 || count == 81) && several > 1 &&
          lists.matches(line)) ||
         (count > 0 && places.is_in(line));
}

/// No blank is written anywhere, and there is room for one between the digits.
bool has_spaces_for_blanks(Lines lines) {
  static const Pattern no_row(R"(.*[a-z]{2}.*|\D*)");
  static const Pattern blank_cell(R"([._*?x-]|\b0|0[0-9]|[,;\t]\s*[,;\t])");
  static const Pattern hole(R"(  |\| \|)");
  bool has_holes = false;
  for (const Line& line : lines) {
    if (no_row.matches(uncommented(line.text))) continue;
    if (blank_cell.is_in(line.text)) return false;
    has_holes |= hole.is_in(line.text);
  }
  return has_holes;
}

}  // namespace

bool names_other_rules(std::string_view text) {
  static const Pattern rule(
      "(^|[^a-z])(antiking|antiknight|arrow|cage|irregular|jigsaw|killer|knight|kropki|region|"
      R"(sandwich|thermo|thermometer|windoku)s?([^a-z]|$)|\br\dc\d.*\br\dc\d)");
  static const Pattern diagonal("(^|[^a-z])diagonals?([^a-z]|$)");
  if (!may_have_words(text)) return false;
  return rule.is_in(text) || (diagonal.is_in(text) && lowered(text).find("symmetr") == npos);
}

bool is_map(const Symbols& cells, int size) {
  int across = 0;
  int down = 0;
  for (std::size_t cell = 0; cell + size < cells.size(); ++cell) {
    across += cells[cell] == cells[cell + 1] && is_given(cells[cell]);
    down += cells[cell] == cells[cell + size] && is_given(cells[cell]);
  }
  return 2 * across >= size && 2 * down >= size && across + down > size;
}

LineError map_error(Lines map) {
  const int first = map.front().number;
  return {first, "{} a map of cages or regions, but only plain Sudoku is solved",
          map.size() == 1 ? "this line holds"
                          : fmt::format("lines {} to {} hold", first, map.back().number)};
}

void refuse_maps(Lines lines, int size) {
  for (; !lines.empty(); lines = lines.subspan(1)) {
    const Lines map = lines.first(lines.front().is_prose() ? height_of_map(lines, size) : 0);
    if (!map.empty() && std::ranges::all_of(map, &Line::is_prose)) throw map_error(map);
  }
}

bool looks_important(const Line& line) {
  const auto is_cell = [](auto word) { return word.size() == 1 && is_cell_like(word.front()); };
  return names_other_rules(line.text) ||
         (line.is_prose() && std::ranges::count_if(runs_of(line.text, is_in_word), is_cell) >= 16);
}

LineError unreadable(const Line& line, std::string_view why) {
  return {line.number,
          "{} {}; give a whole puzzle on each line, or a row of cells on each line and nothing "
          "else, or lists of rows in brackets, with . or 0 for a blank",
          excerpt(trimmed(line.text)), why};
}

std::optional<LineError> cause_of(const LineError& error, std::string_view text) {
  constexpr int reach = 16;
  std::vector<Line> near;
  std::string_view here;
  for (int number = 1; !text.empty() && number < error.line + reach; ++number) {
    const std::string_view line = take_line(text).substr(0, 4096);
    if (number == error.line) here = line;
    if (number >= error.line - reach && std::ranges::any_of(line, is_alphanumeric))
      near.push_back({.number = number, .text = line});
  }
  for (Lines rest = near; !rest.empty(); rest = rest.subspan(1)) {
    for (int size = min_size; size <= reach; ++size) {
      if (const auto height = height_of_map(rest, size)) return map_error(rest.first(height));
    }
  }
  if (has_pencil_marks(here)) {
    return LineError(error.line,
                     "these are pencil marks, the candidates of each cell; give only the givens");
  }
  if (names_other_rules(here) && here.size() < shortest_puzzle_word) {
    return LineError(error.line, "this line adds rules, but only plain Sudoku is solved");
  }
  if (!has_spaces_for_blanks(near)) return std::nullopt;
  return LineError(error.line, "spaces are not read as blanks, so write each blank as . or 0 ({})",
                   error.what());
}

}  // namespace boardbench::sudoku
