#include "workloads/sudoku/text/cells.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <set>

#include "core/text.hpp"
#include "workloads/sudoku/search/grid.hpp"

namespace boardbench::sudoku {
namespace {

using Tokens = std::vector<std::string_view>;
using enum Symbol::Kind;

/// The cells of a 6x6 grid. A row in one word is never this long.
constexpr std::size_t shortest_puzzle_word = 36;
constexpr std::size_t longest_line = 100'000;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return c >= 'a' && c <= 'z'; }
bool is_mark(char c) { return c == '.' || c == '_' || c == '*' || c == '?'; }
bool is_cell_like(char c) { return is_digit(c) || is_mark(c) || c == '-' || c == 'x'; }

/// Lower case, without a comment, with a comma for every field separator and a space for what
/// merely decorates. That includes all outside ASCII: a BOM, a no-break space, box drawing.
std::string normalise(std::string_view text) {
  constexpr std::string_view decoration = "|+=!:/\"'`~[](){}";
  std::string line = lowered(text.substr(0, text.find('#')));
  for (char& c : line) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == ';' || c == '\t') {
      c = ',';
    } else if (byte < ' ' || byte > '~' || decoration.find(c) != std::string_view::npos) {
      c = ' ';
    }
  }
  return line;
}

Tokens words_in(std::string_view line) {
  Tokens words;
  for (line = trimmed(line, " ,"); !line.empty(); line = trimmed(line, " ,")) {
    words.push_back(line.substr(0, line.find_first_of(" ,")));
    line.remove_prefix(words.back().size());
  }
  return words;
}

std::optional<int> integer_in(std::string_view word) {
  int value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  return value;
}

std::vector<Symbol> read_characters(std::string_view word, int line) {
  std::vector<Symbol> cells;
  cells.reserve(word.size());
  for (const char c : word) {
    if (is_digit(c)) {
      cells.push_back({number, static_cast<std::uint8_t>(c - '0')});
    } else if (is_letter(c)) {
      cells.push_back({letter, static_cast<std::uint8_t>(c - 'a')});
    } else if (is_mark(c) || c == '-') {
      cells.push_back({c == '-' ? dash : mark});
    } else {
      throw LineError(line, fmt::format("\"{}\" is neither a digit nor a blank", c));
    }
  }
  return cells;
}

/// A field that holds one cell: a number, one character, or nothing.
std::optional<Symbol> read_field(std::string_view field, int line) {
  if (field.empty()) return Symbol{empty};
  if (field.size() == 1) return read_characters(field, line).front();
  if (field == "-1" || field == ".." || field == "__") return Symbol{mark};
  if (field.ends_with(".0")) field.remove_suffix(2);  // From a column of floats.
  const std::optional<int> value = field.size() <= 3 ? integer_in(field) : std::nullopt;
  if (!value || *value < 0 || *value > 255) return std::nullopt;
  return Symbol{number, static_cast<std::uint8_t>(*value)};
}

/// One cell to a field if all fields allow that, and otherwise one cell to a character.
std::vector<Symbol> read_cells(std::string_view line, const Tokens& words, std::string_view compact,
                               int number) {
  for (const Tokens& fields : {split(line, ','), words}) {
    std::vector<Symbol> cells;
    for (const std::string_view field : fields) {
      if (const auto cell = read_field(trimmed(field), number)) cells.push_back(*cell);
    }
    if (cells.size() == fields.size() && cells.size() >= min_size) return cells;
  }
  return read_characters(compact, number);
}

/// A row of a table with one bad field, such as NaN, must not pass for a title.
void refuse_spoilt_row(std::string_view line, const Tokens& words, int number) {
  const auto is_cell = [&](std::string_view word) {
    return word.size() == 1 || read_field(word, number);
  };
  const auto cells = std::ranges::count_if(words, is_cell);
  const bool is_table = std::ranges::count(line, ',') >= 5 || std::ranges::count(words, "-1") > 0;
  if (!is_table || cells < 5 || 4 * cells < 3 * std::ssize(words) || cells == std::ssize(words))
    return;
  throw LineError(number, fmt::format("{} is neither a digit nor a blank",
                                      excerpt(*std::ranges::find_if_not(words, is_cell))));
}

/// An error code would pass for a comment, and a grid taken for a number has lost its digits.
void refuse_spreadsheet_damage(std::string_view text, int number) {
  const std::string_view field = trimmed(text.substr(0, text.find_first_of(",;\t")), " \"");
  for (const char* code : {"#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"}) {
    if (field == code) throw LineError(number, fmt::format("{} is a spreadsheet's error", code));
  }
  const std::string data = lowered(text.substr(0, text.find('#')));
  const auto exponent = data.find("e+");
  if (exponent == std::string::npos || exponent < 3 || !is_digit(data[exponent - 1])) return;
  throw LineError(number,
                  "a spreadsheet has rounded a grid to a number; import its column as text");
}

bool is_grid_length(std::size_t length) {
  const auto size = static_cast<std::size_t>(std::lround(std::sqrt(length)));
  return size * size == length && shape_of(static_cast<int>(size));
}

bool is_puzzle_word(std::string_view word) {
  if (word.size() < shortest_puzzle_word) return false;
  if (word.find_first_not_of('-') == std::string_view::npos) return false;  // A rule.
  const auto cell_like = static_cast<std::size_t>(std::ranges::count_if(word, is_cell_like));
  return 2 * cell_like >= word.size() || (word.size() > 81 && is_grid_length(word.size()));
}

/// Of the words as long as the longest, the puzzle is the one with blanks: others are solutions.
Line pick_puzzle(const Tokens& words, int line) {
  const std::size_t length = std::ranges::max(words, {}, &std::string_view::size).size();
  std::vector<Symbol> puzzle;
  int grids = 0;
  const auto has_blanks = [&](const std::vector<Symbol>& cells) {
    const auto open = std::ranges::count_if(cells, [](Symbol cell) { return !cell.is_given(); });
    // Above size 9, a full grid may have 0 or X as a digit, once in each row.
    const auto rows = std::lround(std::sqrt(length));
    return open > 0 && (rows <= 9 || open != rows);
  };
  for (const std::string_view word : words) {
    if (8 * word.size() < 7 * length) continue;
    if (word.size() != length || !is_grid_length(length)) {
      const std::size_t odd = is_grid_length(word.size()) ? length : word.size();
      throw LineError(line, fmt::format("a puzzle of {} cells fits no grid; 9x9 has 81", odd));
    }
    std::vector<Symbol> cells = read_characters(word, line);
    if (!puzzle.empty() && has_blanks(puzzle) && has_blanks(cells) && cells != puzzle) {
      throw LineError(line, "two unfinished grids on one line are ambiguous; keep only the puzzle");
    }
    if (puzzle.empty() || has_blanks(cells)) puzzle = std::move(cells);
    ++grids;
  }
  const bool is_lone_solution = grids == 1 && !has_blanks(puzzle);
  return {line, Line::Kind::puzzle, std::move(puzzle), 0, grids > 1, is_lone_solution};
}

/// A row of a 16x16 or 25x25 grid can be all letters, but it repeats none.
bool is_row_of_letters(std::string_view compact) {
  if (compact.size() != 16 && compact.size() != 25) return false;
  std::set<char> seen;
  return std::ranges::all_of(compact, [&](char c) {
    return is_cell_like(c) ||
           (is_letter(c) && c - 'a' < std::ssize(compact) && seen.insert(c).second);
  });
}

/// Prose has a word that no row could hold, and no long stretch of cells.
bool is_prose(std::string_view line, std::string_view compact) {
  constexpr int longest_stretch = 15;
  const auto telling = [](char c) { return c > 'g' && c <= 'z' && c != 'x'; };
  bool has_word = false;
  int stretch = 0;
  char last = ' ';
  for (const char c : line) {
    has_word |= is_letter(c) && is_letter(last) && (telling(c) || telling(last));
    stretch = is_digit(c) || c == '.' ? stretch + 1 : 0;
    if (stretch > longest_stretch) return false;
    last = c;
  }
  return has_word && !is_row_of_letters(compact);
}

}  // namespace

Line read_line(std::string_view text, int number) {
  if (text.size() > longest_line) {
    throw LineError(number, fmt::format("the line is longer than {} characters", longest_line));
  }
  refuse_spreadsheet_damage(text, number);
  const std::string line = normalise(text);
  const Tokens words = words_in(line);
  if (std::ranges::any_of(words, is_puzzle_word)) return pick_puzzle(words, number);
  refuse_spoilt_row(line, words, number);
  std::string compact;
  for (const std::string_view word : words) compact += word;
  if (is_prose(line, compact)) return {number, Line::Kind::prose};
  if (const auto integer = integer_in(compact);
      integer && words.size() == 1 && compact.size() < min_size) {
    return {number, Line::Kind::integer, read_cells(line, words, compact, number), *integer};
  }
  std::vector<Symbol> cells = read_cells(line, words, compact, number);
  return {number, cells.empty() ? Line::Kind::nothing : Line::Kind::cells, std::move(cells)};
}

}  // namespace boardbench::sudoku
