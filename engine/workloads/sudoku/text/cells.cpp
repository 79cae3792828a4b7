#include "workloads/sudoku/text/cells.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

#include "core/text.hpp"
#include "workloads/sudoku/text/characters.hpp"
#include "workloads/sudoku/text/foreign.hpp"
#include "workloads/sudoku/text/notation.hpp"

namespace boardbench::sudoku {
namespace {

using enum Symbol::Kind;

constexpr std::size_t longest_line = 100'000;

/// Lower case, with a comma for every field separator and a space for what merely decorates. That
/// includes all outside ASCII: a BOM, a no-break space, box drawing.
constexpr auto normal_forms = [] {
  std::array<char, 256> forms{};
  forms.fill(' ');
  for (char c = '!'; c <= '~'; ++c) forms[c] = is_letter(c) ? static_cast<char>(c | 0x20) : c;
  for (const char c : std::string_view("|+=!:/\"'`~[](){}")) forms[c] = ' ';
  forms[';'] = forms['\t'] = ',';
  return forms;
}();

/// What each character is as a cell. Those that are none come out as empty.
constexpr auto symbols = [] {
  std::array<Symbol, 256> table{};
  table.fill({empty});
  for (std::uint8_t digit = 0; digit <= 9; ++digit) table['0' + digit] = {number, digit};
  for (std::uint8_t nth = 0; nth < 26; ++nth) table['a' + nth] = table['A' + nth] = {letter, nth};
  for (const char c : {'.', '_', '*', '?'}) table[c] = {mark};
  table['-'] = {dash};
  return table;
}();

Symbol symbol_of(char c) { return symbols[static_cast<unsigned char>(c)]; }

/// In normal forms, and without a comment.
std::string normalise(std::string_view text) {
  std::string line(text.substr(0, text.find('#')));
  for (char& c : line) c = normal_forms[static_cast<unsigned char>(c)];
  return line;
}

std::optional<int> integer_in(std::string_view word) {
  int value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error != std::errc{} || end != word.data() + word.size()) return std::nullopt;
  return value;
}

std::vector<Symbol> read_characters(std::string_view word, int line) {
  std::vector<Symbol> cells(word.size());
  std::ranges::transform(word, cells.begin(), symbol_of);
  if (std::ranges::count(cells, empty, &Symbol::kind) == 0) return cells;
  const char odd = *std::ranges::find(word, Symbol{empty}, symbol_of);
  throw LineError(line, fmt::format("\"{}\" is neither a digit nor a blank", odd));
}

/// One cell to a field if all fields allow that, and otherwise one cell to a character.
std::vector<Symbol> read_cells(std::string_view line, const Tokens& words, std::string_view compact,
                               int number) {
  for (const Tokens& fields : {split(line, ','), words}) {
    std::vector<Symbol> cells;
    for (const std::string_view field : fields) {
      if (const auto cell = read_field(trimmed(field))) cells.push_back(*cell);
    }
    if (cells.size() == fields.size() && cells.size() >= min_size) return cells;
  }
  return read_characters(compact, number);
}

/// A row of a table with one bad field, such as NaN, must not pass for a title.
void refuse_spoilt_row(std::string_view line, const Tokens& words, int number) {
  const auto is_cell = [&](std::string_view word) { return word.size() == 1 || read_field(word); };
  const auto cells = std::ranges::count_if(words, is_cell);
  const bool is_table = std::ranges::count(line, ',') >= 5 || std::ranges::count(words, "-1") > 0;
  if (!is_table || cells < 5 || 4 * cells < 3 * std::ssize(words) || cells == std::ssize(words))
    return;
  throw LineError(number, fmt::format("{} is neither a digit nor a blank",
                                      excerpt(*std::ranges::find_if_not(words, is_cell))));
}

/// An error code would pass for a comment, and a grid taken for a number has lost its digits.
void refuse_spreadsheet_damage(std::string_view text, int number) {
  if (text.find('#') == std::string_view::npos && text.find('+') == std::string_view::npos) return;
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

bool has_blanks(const std::vector<Symbol>& cells, int size) {
  const auto open = std::ranges::count_if(cells, [](Symbol cell) { return !cell.is_given(); });
  // Above size 9, a full grid may have 0 or X as a digit, once in each row.
  return open > 0 && (size <= 9 || open != size);
}

/// Of the words as long as the longest, the puzzle is the one with blanks: others are solutions.
Line pick_puzzle(const Tokens& words, int number) {
  const std::size_t length = std::ranges::max(words, {}, &std::string_view::size).size();
  const std::optional<int> size = size_with(length);
  Line line{number, Line::Kind::puzzle};
  bool is_open = false;
  for (const std::string_view word : words) {
    if (8 * word.size() < 7 * length) continue;
    if (word.size() != length || !size) {
      const std::size_t odd = size_with(word.size()) ? length : word.size();
      throw LineError(number, fmt::format("a puzzle of {} cells fits no grid; 9x9 has 81", odd));
    }
    std::vector<Symbol> cells = read_characters(word, number);
    const bool is_puzzle = has_blanks(cells, *size);
    if (is_open && is_puzzle && cells != line.cells) {
      throw LineError(number,
                      "two unfinished grids on one line are ambiguous; keep only the puzzle");
    }
    line.has_solution = !line.cells.empty();
    line.has_map |= !is_puzzle && is_map(cells, *size);
    if (line.cells.empty() || is_puzzle) line.cells = std::move(cells);
    is_open |= is_puzzle;
  }
  line.is_lone_solution = !line.has_solution && !is_open;
  return line;
}

/// A 4x4 puzzle among other fields, and perhaps its solution. More words of their length would be
/// the rows of a 16x16 grid.
Tokens small_grids_among(const Tokens& words) {
  Tokens grids;
  for (const std::string_view word : words) {
    if (word.size() < 14 || word.size() > 18) continue;
    const bool fits = std::ranges::all_of(word, is_cell_of_4x4);
    if (!fits && word.size() == 16) return {};
    if (fits && word.find_first_of("1234") != std::string_view::npos) grids.push_back(word);
  }
  const bool is_among_fields =
      words.size() > 1 && std::ranges::count(words, 16U, &std::string_view::size) <= 2;
  return is_among_fields && std::ranges::count(grids, 16U, &std::string_view::size) > 0 ? grids
                                                                                        : Tokens{};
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
bool reads_as_prose(std::string_view line, std::string_view compact) {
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

/// A table with a word for its blanks must not pass for titles.
void refuse_words_for_blanks(const Tokens& words, int number) {
  const auto is_nothing = [](std::string_view word) {
    return word == "null" || word == "none" || word == "nil" || word == "nan" || word == "na";
  };
  const auto fits = [&](std::string_view word) { return is_nothing(word) || read_field(word); };
  const auto nothing = std::ranges::find_if(words, is_nothing);
  if (words.size() < min_size || nothing == words.end() || !std::ranges::all_of(words, fits))
    return;
  throw LineError(number, fmt::format("{} is neither a digit nor a blank; write a blank as . or 0",
                                      excerpt(*nothing)));
}

Line classify(std::string_view text, int number, Reading reading) {
  const std::string line = normalise(text);
  const Tokens words = runs_of(line, [](char c) { return c != ' ' && c != ','; });
  if (std::ranges::any_of(words, is_puzzle_word)) return pick_puzzle(words, number);
  if (reading != Reading::first) {
    if (const Tokens grids = small_grids_among(words); !grids.empty())
      return pick_puzzle(grids, number);
    refuse_words_for_blanks(words, number);
  }
  refuse_spoilt_row(line, words, number);
  std::string compact;
  for (const std::string_view word : words) compact += word;
  if (reads_as_prose(line, compact)) return {number, Line::Kind::prose};
  if (const auto integer = integer_in(compact);
      integer && words.size() == 1 && compact.size() < min_size) {
    return {number, Line::Kind::integer, read_cells(line, words, compact, number), *integer};
  }
  std::vector<Symbol> cells = read_cells(line, words, compact, number);
  return {number, cells.empty() ? Line::Kind::nothing : Line::Kind::cells, std::move(cells)};
}

/// Nothing but the 81 cells of a puzzle, as in the large lists. Counting has no branch to
/// mispredict.
bool is_bare_puzzle(std::string_view text) {
  const auto is_blank = [](char c) { return (c == '.') | (c == '0'); };
  const auto is_given = [](char c) { return (c >= '1') & (c <= '9'); };
  if (text.size() != 81) return false;
  const auto blanks = std::ranges::count_if(text, is_blank);
  return blanks > 0 && blanks + std::ranges::count_if(text, is_given) == 81;
}

}  // namespace

std::optional<Symbol> read_field(std::string_view field) {
  if (field.empty()) return Symbol{empty};
  if (field.size() == 1) {
    const Symbol symbol = symbol_of(field.front());
    return symbol.kind == empty ? std::nullopt : std::optional(symbol);
  }
  if (field == "-1" || field == ".." || field == "__") return Symbol{mark};
  if (field.ends_with(".0")) field.remove_suffix(2);  // From a column of floats.
  const std::optional<int> value = field.size() <= 3 ? integer_in(field) : std::nullopt;
  if (!value || *value < 0 || *value > 255) return std::nullopt;
  return Symbol{number, static_cast<std::uint8_t>(*value)};
}

Line read_line(std::string_view text, int number, Reading reading) {
  if (is_bare_puzzle(text)) {
    return {.number = number,
            .kind = Line::Kind::puzzle,
            .cells = read_characters(text, number),
            .text = text};
  }
  if (text.size() > longest_line) {
    throw LineError(number, fmt::format("the line is longer than {} characters", longest_line));
  }
  const bool knows_notation = reading != Reading::first;
  if (knows_notation && is_ornament(text)) return {};
  if (knows_notation && is_assignment(text))
    return {.number = number, .kind = Line::Kind::prose, .text = text};
  refuse_spreadsheet_damage(text, number);
  Line line = classify(knows_notation ? without_annotations(narrowed(text)) : std::string(text),
                       number, reading);
  line.text = text;
  return line;
}

}  // namespace boardbench::sudoku
