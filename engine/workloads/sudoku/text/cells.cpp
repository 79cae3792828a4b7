// The cells on one line, and what other programs write around them.
#include <charconv>
#include <set>

#include "workloads/sudoku/text/foreign.hpp"
#include "workloads/sudoku/text/steps.hpp"

namespace boardbench::sudoku {
namespace {

constexpr std::size_t longest_line = 100'000;

/// Lower case, with a comma for every field separator and a space for what merely decorates. That
/// includes all outside ASCII, such as box drawing.
constexpr auto normal_form = tabulated<char>([](char c) {
  if (c == ';' || c == '\t') return ',';
  if (c < '!' || c > '~' || std::string_view("|+=!:/\"'`~[](){}").find(c) != npos) return ' ';
  return is_letter(c) ? static_cast<char>(c | 0x20) : c;
});

Tokens words_in(std::string_view line) {
  return runs_of(line, [](char c) { return c != ' ' && c != ','; });
}

/// A comment, or a frame. Dashes alone may be a row of blanks, which only other lines can tell.
bool is_ornament(std::string_view text) {
  static const Pattern frame(R"([-=_*.+o|:'`/\\ ]*)");
  static const Pattern corner("==|--.*[*.+o]|[*.+o].*--");
  text = trimmed(text, " \t,;\"");
  if (text.starts_with('%') || text.starts_with("//")) return true;
  if (text.size() >= shortest_puzzle_word && text.find_first_not_of("_*") == npos)
    return size_with(text.size()) == 0;
  return !text.empty() && !is_digit(text.back()) && frame.matches(text) && corner.is_in(text);
}

/// A hash, from MD5 to SHA-512, or a UUID, which is as long as a 6x6 grid.
bool is_identifier(std::string_view word) {
  static const Pattern hash(R"([\da-f]{32}|[\da-f]{40}|[\da-f]{56}|([\da-f]{32}){2,4})");
  static const Pattern uuid(R"([\da-f]{8}(-[\da-f]{4}){4}[\da-f]{8})");
  if (word.size() == 36) return uuid.matches(word) && std::ranges::max(word) > '6';
  // An 8x8 grid has no letters, and a row no more than 16 such givens.
  return word.size() % 8 == 0 && hash.matches(word) && std::ranges::any_of(word, is_letter) &&
         word.size() - std::ranges::count(word, '0') > 16;
}

/// Without identifiers, NumPy's exponents, and the + that HoDoKu puts before a placed digit.
std::string without_annotations(std::string_view text) {
  static const Pattern exponent(R"(-?\d(\.\d+)?e\+0[01])");
  if (std::ranges::count_if(text, [](char c) { return (c >= 'A') | (c == '+'); }) == 0)
    return std::string(text);
  std::string plain;
  for (const auto word : runs_of(text, [](char c) { return is_in_word(c) | (c == '+'); })) {
    std::string kept(is_identifier(word) ? "" : word);
    if (word.find('+') != npos) {
      if (exponent.matches(word)) kept = fmt::format("{}", std::stod(kept));
      if (size_with(kept.size() - std::ranges::count(kept, '+')) != 0) std::erase(kept, '+');
    }
    plain.append(text.begin(), word.begin()) += kept;
    text = {word.end(), text.end()};
  }
  return plain.append(text);
}

Symbols symbols_of(std::string_view word) {
  Symbols cells(word.size());
  std::ranges::transform(word, cells.begin(), symbol_of);
  return cells;
}

/// One cell to a field or to a word if they all allow that, and otherwise one to a character.
Symbols read_cells(std::string_view line, const Tokens& words) {
  if (words.size() == 1 && words.front() == line) return symbols_of(line);
  for (const Tokens& fields : {split(line, ','), words}) {
    Symbols cells;
    for (const std::string_view field : fields) {
      if (const auto cell = read_field(trimmed(field))) cells.push_back(*cell);
    }
    if (cells.size() == fields.size() && cells.size() >= min_size) return cells;
  }
  std::string joined;
  for (const std::string_view word : words) joined += word;
  return symbols_of(joined);
}

/// Grids with slashes between their rows, as in this program's tables, beside other fields. Above
/// size 9, single spaces part their cells.
std::vector<Symbols> slashed_grids_in(std::string_view text) {
  static const Pattern word(R"([\w.*?/-]*([\w.]{3,}/){3}[\w.*?/-]*)", "/");
  static const Pattern phrase(R"((([\w.]+ ){9,}[\w.]+/){3}[\w./]+( [\w./]+)*)", "/");
  std::vector<Symbols> grids;
  const Pattern& grid = word.is_in(text) ? word : phrase;
  for (std::string_view found, rest = text; !(found = grid.first_in(rest)).empty();) {
    rest = {found.end(), rest.end()};
    if (found == trimmed(text) || std::ranges::count_if(found, is_letter) > 2) continue;
    std::string cells(found);
    std::ranges::replace(cells, '/', ' ');
    grids.push_back(read_cells(cells, words_in(cells)));
  }
  return grids;
}

/// The long words, or else a 4x4 puzzle among other fields, perhaps with its solution. More words
/// of that length would be the rows of a 16x16 grid.
std::vector<Symbols> grids_among(const Tokens& words, Reading reading) {
  const bool has_long_word = std::ranges::any_of(words, is_puzzle_word);
  const auto longest = words.empty() ? "" : std::ranges::max(words, {}, &std::string_view::size);
  std::vector<Symbols> grids;
  for (const std::string_view word : words) {
    const bool is_small =
        word.size() >= 14 && word.size() <= 18 && std::ranges::all_of(word, is_cell_of_4x4);
    if (!has_long_word && word.size() == 16 && !is_small) return {};
    if (has_long_word ? 8 * word.size() >= 7 * longest.size()
                      : is_small && word.find_first_of("1234") != npos) {
      grids.push_back(symbols_of(word));
    }
  }
  const bool has_small_grid = reading != Reading::first && words.size() > 1 &&
                              std::ranges::count(words, 16U, &std::string_view::size) <= 2 &&
                              std::ranges::count(grids, 16U, &Symbols::size) > 0;
  if (!has_long_word && !has_small_grid) grids.clear();
  return grids;
}

/// The puzzle is the grid with blanks, and the others are its solution.
Line pick_puzzle(std::vector<Symbols> grids, Line line, Reading reading) {
  for (Symbols& grid : grids) {
    const int size = size_with(grid.size());
    if (size == 0 || (!line.cells.empty() && grid.size() != line.cells.size())) {
      throw LineError(line.number, "a puzzle of {} cells fits no grid; 9x9 has 81", grid.size());
    }
    // Above size 9, a full grid may have 0 or X as a digit, once in each row.
    const auto open = std::ssize(grid) - std::ranges::count_if(grid, is_given);
    const bool is_full = open == 0 || (size > 9 && open == size);
    if (is_full && reading != Reading::first && is_map(grid, size)) throw map_error({&line, 1});
    if (!is_full && !line.cells.empty() && grid != line.cells) {
      throw LineError(line.number, "two unfinished grids on a line are ambiguous; keep one");
    }
    if (!is_full || line.solution.empty()) (is_full ? line.solution : line.cells) = std::move(grid);
  }
  line.is_lone_solution = line.cells.empty() && grids.size() == 1;
  if (line.cells.empty())
    line.cells = line.is_lone_solution ? std::exchange(line.solution, {}) : line.solution;
  line.kind = Line::Kind::puzzle;
  return line;
}

/// An error code would pass for a comment. Earlier readings looked only at the first field.
void refuse_error_code(std::string_view text, int number, Reading reading) {
  static const Pattern code(
      R"((^|[,;\t])[ "]*#(DIV/0!|N/A|NAME\?|NUM!|REF!|VALUE!)[ "]*([,;\t]|$))", "#");
  if (reading != Reading::latest) text = text.substr(0, text.find_first_of(",;\t"));
  const std::string_view found = trimmed(code.first_in(text), " \t,;\"");
  if (!found.empty()) throw LineError(number, "{} is a spreadsheet's error", found);
}

/// A row of a table with a bad field, or with a word for its blanks, must not pass for a title.
void refuse_spoilt_row(std::string_view line, const Tokens& words, int number, Reading reading) {
  if (words.size() < min_size) return;
  Tokens odd = words;
  std::erase_if(odd, [](std::string_view word) { return word.size() == 1 || read_field(word); });
  if (odd.empty()) return;
  const bool is_table = std::ranges::count(line, ',') >= 5 || std::ranges::count(words, "-1") > 0;
  if ((is_table && words.size() >= 5 + odd.size() && words.size() >= 4 * odd.size()) ||
      (reading != Reading::first && std::ranges::all_of(odd, is_word_for_nothing))) {
    throw LineError(number, "{} is neither a digit nor a blank; write a blank as . or 0",
                    excerpt(odd.front()));
  }
}

/// Prose has a word that no row could hold, and no long stretch of cells. Above size 9 the digits
/// may be letters, but a whole grid has many blanks, and a row repeats no letter.
bool is_prose(std::string_view line, const Symbols& cells, Reading reading) {
  static const Pattern word("[h-wyz][a-z]|[a-z][h-wyz]");
  static const Pattern stretch(R"([\d.]{16})");
  if (!may_have_words(line) || !word.is_in(line) || stretch.is_in(line)) return false;
  const int width = static_cast<int>(cells.size());
  if (reading != Reading::latest && width != 16 && width != 25) return true;
  if (const int size = size_with(width); size > 9)
    return std::ranges::count_if(cells, std::not_fn(is_given)) <= 2L * size;
  std::set<char> seen;
  return width <= 9 || !shape_of(width) || std::ranges::any_of(cells, [&](Symbol cell) {
           const char c = character_of(cell);
           return c != 0 && is_given(cell) &&
                  (!is_letter(c) || c - 'a' >= width || !seen.insert(c).second);
         });
}

}  // namespace

std::optional<Symbol> read_field(std::string_view field) {
  if (field.empty()) return empty_field;
  if (field.size() > 2 && field.ends_with(".0")) field.remove_suffix(2);  // A column of floats.
  if (field == "-1" || field == "-0") return symbol_of('.');
  if ((field.size() == 1 && is_in_word(field[0])) || field == ".." || field == "__")
    return symbol_of(field[0]);
  Symbol value = UINT8_MAX;
  const char* end = std::from_chars(field.begin(), field.end(), value).ptr;
  if (field.size() > 3 || end != field.end() || value >= 128) return std::nullopt;
  return value;
}

bool is_word_for_nothing(std::string_view word) {
  static const Pattern nothing("null|none|nil|undefined|nan|na|<>");
  return nothing.matches(word);
}

Line read_line(std::string_view text, int number, Reading reading) {
  static const Pattern assignments(R"([\s,;"]*([a-z]\w*\s*=\s*\d{1,3}\b[\s,;"]*)+([%#].*)?)", "=");
  static const Pattern rounded(R"(..\de\+(0[2-9]|[1-9]))", "+");
  if (text.size() > longest_line) {
    throw LineError(number, "the line is longer than {} characters", longest_line);
  }
  const bool knows_notation = reading != Reading::first;
  if (knows_notation && is_ornament(text)) return {};
  Line line{number, Line::Kind::prose, text};
  if (knows_notation && assignments.matches(text)) return line;

  text = uncommented(text);
  if (rounded.is_in(text))
    throw LineError(number, "a spreadsheet has rounded a grid; import its column as text");
  std::string normal = knows_notation ? without_annotations(text) : std::string(text);
  for (char& c : normal) c = normal_form(c);
  const Tokens words = words_in(normal);
  std::vector<Symbols> grids = grids_among(words, reading);
  if (grids.empty() && reading == Reading::latest) grids = slashed_grids_in(text);
  if (!grids.empty()) return pick_puzzle(std::move(grids), std::move(line), reading);

  refuse_error_code(line.text, number, reading);
  refuse_spoilt_row(normal, words, number, reading);
  Symbols cells = read_cells(normal, words);
  if (is_prose(normal, cells, reading)) return line;
  return {number, cells.empty() ? Line::Kind::nothing : Line::Kind::cells, line.text,
          std::move(cells)};
}

}  // namespace boardbench::sudoku
