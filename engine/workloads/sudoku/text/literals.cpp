// Grids written as data in brackets.
#include "workloads/sudoku/text/foreign.hpp"
#include "workloads/sudoku/text/steps.hpp"

namespace boardbench::sudoku {
namespace {

constexpr int max_depth = 16;

constexpr auto ends_word =
    tabulated<char>([](char c) { return std::string_view(" \t\r\n,;:=|[]{}()").find(c) != npos; });

/// A word, or what stands between quotes.
struct Value {
  std::string_view text;
  int line = 0;
};

std::optional<Symbol> cell_in(const Value& value) {
  std::string_view word = trimmed(value.text);
  if (word.size() > 1 && word.back() == '.' && is_digit(word.front())) word.remove_suffix(1);
  if (word.empty() || (word.size() > 1 && is_word_for_nothing(word))) return symbol_of('.');
  return read_field(word);
}

/// Whether a string is meant as a whole grid, and not as a name, a date or a number.
bool is_grid_text(std::string_view text) {
  const auto cell_like = std::ranges::count_if(text, is_cell_like);
  const auto filled =
      std::ranges::count_if(text, [](char c) { return is_in_word(c) || c == ':'; }) -
      std::ranges::count(text, '\\');
  if (std::cmp_less(cell_like, shortest_puzzle_word)) {
    return cell_like >= 14 && std::ranges::count_if(text, is_cell_of_4x4) == filled;
  }
  return 2 * cell_like >= filled || text.find(' ') == npos;
}

/// Turns the values of a literal into lines.
class Collector {
 public:
  Reading reading;
  std::vector<Line> lines{};

  void add_prose(const Value& value) { add({value.line, Line::Kind::prose, value.text}); }

  /// A value that stands by itself.
  void add_field(const Value& value) {
    is_grid_text(value.text) ? add_text(value) : add_prose(value);
  }

  /// Values side by side. A named list is no row: it is a whole grid, or some other numbers.
  void add_list(const std::vector<Value>& values, bool is_named) {
    Symbols cells;
    for (const Value& value : values) {
      if (const auto cell = cell_in(value)) cells.push_back(*cell);
    }
    if (values.size() < min_size || 2 * cells.size() <= values.size()) return add_strings(values);
    if (is_named && values.size() < 14) return;
    if (cells.size() < values.size()) {
      const Value& odd = *std::ranges::find_if(values, std::not_fn(cell_in));
      if (is_grid_text(odd.text)) return add_strings(values);
      throw LineError(odd.line, "{} is neither a digit nor a blank", excerpt(odd.text));
    }
    const std::string_view text(values.front().text.begin(), values.back().text.end());
    add({values.front().line, Line::Kind::cells, text, std::move(cells)});
  }

 private:
  /// The rows of a grid, or else the fields of a record.
  void add_strings(const std::vector<Value>& values) {
    const auto is_row = [](const Value& value) {
      return value.text.size() >= min_size && std::ranges::any_of(value.text, is_cell_like);
    };
    const auto rows = static_cast<std::size_t>(std::ranges::count_if(values, is_row));
    const bool has_whole_grid = std::ranges::any_of(values, is_puzzle_word, &Value::text);
    const bool are_rows = rows >= min_size && 4 * rows >= 3 * values.size() && !has_whole_grid;
    for (const Value& value : values) are_rows ? add_text(value) : add_field(value);
  }

  /// Of the escapes, only that of a line break means anything in a grid.
  void add_text(const Value& value) {
    for (std::string_view rest = value.text; !rest.empty();) {
      const std::string_view piece = rest.substr(0, rest.find("\\n"));
      rest.remove_prefix(std::min(rest.size(), piece.size() + 2));
      std::string plain(piece.substr(0, piece.find("\\r")));
      std::erase(plain, '\\');
      Line line = read_line(plain, value.line, reading);
      line.text = piece;
      if (line.kind != Line::Kind::nothing) add(std::move(line));
    }
  }

  void add(Line line) {
    check_line_count(lines.size() + 1, line.number);
    lines.push_back(std::move(line));
  }
};

/// Its functions return false when the text turns out to be no literal.
class Parser {
 public:
  Parser(std::string_view text, int line, Reading reading)
      : text_(text), line_(line), collector_{reading} {}

  /// `before` is what stands before the opening bracket, such as `int board[9][9] =`.
  std::optional<Literal> parse(std::string_view before) {
    // What has no name, or a numbered one, may be one of several rows.
    const std::string_view name = trimmed(before, " \t=:");
    const bool is_named = std::ranges::any_of(name, is_letter) && !is_digit(name.back());
    if (is_named) add_key({name, line_});
    if (!parse_brackets(is_named, 1)) return std::nullopt;

    const std::string_view after = text_.substr(0, text_.find_first_of("\r\n"));
    if (after.substr(0, after.find_first_of("#%")).find_first_of("[{") != npos ||
        is_grid_text(after) || std::ranges::all_of(collector_.lines, &Line::is_prose)) {
      return std::nullopt;
    }
    return Literal{std::move(collector_.lines), line_, text_.substr(after.size())};
  }

 private:
  bool parse_brackets(bool is_named, int depth) {
    const char closer = text_.front() == '[' ? ']' : text_.front() == '{' ? '}' : ')';
    text_.remove_prefix(1);
    const std::string_view row_ends = text_.starts_with('|') ? ";|" : ";";
    std::vector<Value> values;
    for (skip_space(); !text_.empty() && depth <= max_depth; skip_space()) {
      const char next = text_.front();
      const bool ends_row = row_ends.find(next) != npos;
      if (next == closer || ends_row || opens()) {
        is_named &= !ends_row;
        collector_.add_list(std::exchange(values, {}), is_named);
      }
      if (next == closer) return take(closer);
      if (ends_row || next == '|') {
        text_.remove_prefix(1);
      } else if (!(opens() ? parse_brackets(false, depth + 1) : parse_entry(values, depth))) {
        return false;
      }
      skip_space();
      take(',');
    }
    return false;
  }

  /// A value, which joins `values`; or a key and what it names.
  bool parse_entry(std::vector<Value>& values, int depth) {
    const std::optional<Value> first = take_value();
    if (!first) return false;
    skip_space();
    if (!take(':') && !take('=')) {
      values.push_back(*first);
      return true;
    }
    skip_space();
    if (opens()) {
      add_key(*first);
      return parse_brackets(true, depth + 1);
    }
    const std::optional<Value> value = take_value();
    if (!value) return false;
    static const Pattern unset("|false|null|none");
    if (unset.matches(value->text)) return true;
    collector_.add_prose(*first);
    collector_.add_field(*value);
    return true;
  }

  /// `key` names the brackets that come next.
  void add_key(const Value& key) {
    const std::size_t inside = text_.find_first_not_of(" \t\r\n", 1);
    if (inside == npos || text_[inside] == ']' || text_[inside] == '}') return;
    if (!names_other_rules(key.text)) return collector_.add_prose(key);
    throw LineError(key.line, "{} adds rules, but only plain Sudoku is solved", excerpt(key.text));
  }

  std::optional<Value> take_value() {
    const bool is_quoted = text_.starts_with('"') || text_.starts_with('\'');
    const std::size_t end = is_quoted
                                ? closing_quote()
                                : std::ranges::find_if(text_, std::cref(ends_word)) - text_.begin();
    if (end == 0 || end == npos) return std::nullopt;
    const Value value{is_quoted ? text_.substr(1, end - 1) : text_.substr(0, end), line_};
    text_.remove_prefix(is_quoted ? end + 1 : end);
    return value;
  }

  [[nodiscard]] std::size_t closing_quote() const {
    for (std::size_t at = 1; at < text_.size() && text_[at] != '\n' && text_[at] != '\r'; ++at) {
      if (text_[at] == text_.front()) return at;
      if (text_[at] == '\\') ++at;
    }
    return npos;
  }

  /// White space and comments.
  void skip_space() {
    while (!text_.empty()) {
      const char next = text_.front();
      if (next == '#' || next == '%' || next == '\r' || next == '\n' || text_.starts_with("//")) {
        take_line(text_);
        ++line_;
      } else if (!take(' ') && !take('\t')) {
        return;
      }
    }
  }

  bool take(char wanted) {
    if (!text_.starts_with(wanted)) return false;
    text_.remove_prefix(1);
    return true;
  }

  [[nodiscard]] bool opens() const {
    return text_.starts_with('[') || text_.starts_with('{') || text_.starts_with('(');
  }

  std::string_view text_;
  int line_;
  Collector collector_;
};

}  // namespace

std::optional<Literal> read_literal(std::string_view text, std::string_view line, int number,
                                    Reading reading) {
  // The first bracket that is in no comment, and is no subscript, as those of `board[9][9]` are.
  static const Pattern opening(R"([#%{]|//|(^|[^[:alnum:]\]])\[)");
  if (reading == Reading::first || (line.find('[') == npos && line.find('{') == npos)) return {};
  const std::string_view found = opening.first_in(line);
  if (found.find_first_of("#%") != npos || found == "//" || found.empty()) return std::nullopt;
  const std::string_view before(line.begin(), found.end() - 1);
  if (std::ranges::any_of(runs_of(before, is_cell_like), is_grid_text)) return std::nullopt;
  return Parser(text.substr(before.size()), number, reading).parse(before);
}

}  // namespace boardbench::sudoku
