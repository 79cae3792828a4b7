#include "workloads/sudoku/text/reader.hpp"

#include <map>
#include <set>

#include "core/error.hpp"
#include "workloads/sudoku/search/clashes.hpp"
#include "workloads/sudoku/text/foreign.hpp"
#include "workloads/sudoku/text/format.hpp"
#include "workloads/sudoku/text/steps.hpp"

namespace boardbench::sudoku {
namespace {

constexpr std::size_t bare_length = Shape{3, 3}.cells();

/// Nothing but the cells of a 9x9 puzzle, with one kind of blank, as in the large lists. Without an
/// early exit, the compiler counts many characters at once.
bool is_bare_puzzle(std::string_view line) {
  if (line.size() != bare_length) return false;
  std::uint8_t dots = 0;
  std::uint8_t zeros = 0;
  std::uint8_t givens = 0;
  for (const char c : line) {
    if (c == '.') ++dots;
    if (c == '0') ++zeros;
    if (c >= '1' && c <= '9') ++givens;
  }
  return givens < bare_length && givens + std::max(dots, zeros) == std::ssize(line);
}

/// By the words above a grid or beside it.
Label label_of(const Draft& draft) {
  static const Pattern solution("solution|answer|solved");
  static const Pattern state("state|progress|current");
  const Line& first = draft.rows.front();
  if (!first.solution.empty()) return {};
  const auto has = [&](const Pattern& name) {
    return (may_have_words(draft.heading) && name.is_in(draft.heading)) ||
           (may_have_words(first.text) && name.is_in(first.text));
  };
  return {.state = has(state), .solution = has(solution)};
}

std::string describe_clash(const Grid& grid) {
  const auto [first, second] = first_clash(grid.cells, grid.shape).value();
  const int size = grid.shape.size();
  const std::optional<Shape> box = box_without_clash(grid.cells, size);
  return fmt::format("row {}, column {} and row {}, column {} both hold {}{}", first / size + 1,
                     first % size + 1, second / size + 1, second % size + 1, grid.cells[first],
                     box ? "; they would not with --box " + name_of(*box) : "");
}

/// Takes a file a passage at a time, so that a long list is held only as its puzzles. A passage
/// ends with a line that holds a whole puzzle.
class Reader {
 public:
  Reader(std::string_view text, const ReadOptions& options) : text_(text), options_(options) {}

  std::vector<LineError> warnings;

  std::vector<Puzzle> read() {
    grids_.reserve(text_.size() / bare_length + 1);
    read_lines();
    if (grids_.empty() && first_prose_) {
      throw unreadable(*first_prose_, "could not be read, and the file holds no puzzle");
    }
    if (lone_solution_ != 0 && has_solutions_) {
      throw LineError(lone_solution_, "this line has a solution, but lacks its puzzle");
    }
    decode(grids_);
    if (!is_first_reading()) {
      if (auto odd = drop_solutions(grids_, labels_, learns_boxes())) warnings.push_back(*odd);
    }
    for (const auto& [what, lines] : left_out_) {
      const auto [first, last] = lines;
      const auto place = first == last ? fmt::format("line {}", first)
                                       : fmt::format("lines {} to {}", first, last);
      const LineError warning(first, "{} left out; only plain Sudoku is solved",
                              fmt::format(fmt::runtime(what), place));
      warnings.push_back(warning);
    }
    check_givens();
    return std::move(grids_);
  }

 private:
  [[nodiscard]] bool is_first_reading() const { return options_.reading == Reading::first; }
  [[nodiscard]] bool learns_boxes() const {
    return options_.reading == Reading::latest && !options_.box;
  }

  void read_lines() {
    std::string_view rest = text_;
    for (int number = 1; !rest.empty(); ++number) {
      check_line_count(std::max<std::size_t>(number, passage_.size()), number);
      const std::string_view from_here = rest;
      const std::string_view line = take_line(rest);
      if (passage_.empty() && !is_skipping_ && is_bare_puzzle(line)) {
        const auto digit_of = [](char c) { return static_cast<Digit>(std::max(c, '0') - '0'); };
        std::ranges::transform(line, add_grid({3, 3}, number, {}).begin(), digit_of);
      } else if (skips(line, number)) {
        continue;
      } else if (auto literal = read_literal(from_here, line, number, options_.reading)) {
        for (Line& inner : literal->lines) add_line(std::move(inner));
        number = literal->last_line;
        take_line(rest = literal->rest);
      } else {
        add_line(read_line(line, number, options_.reading));
      }
    }
    end_passage();
  }

  /// Once a file has had a section `[Puzzle]`, its other sections are left out.
  bool skips(std::string_view line, int number) {
    static const Pattern section(R"([\s,;"]*\[[\[ ]*[a-z]+[\] ]*\][\s,;"]*)", "[");
    if (!section.matches(line)) return is_skipping_;
    const bool is_puzzle = lowered(trimmed(line, " \t,;\"[]")) == "puzzle";
    has_sections_ |= is_puzzle;
    is_skipping_ = has_sections_ && !is_puzzle;
    if (is_skipping_) add_line({number, Line::Kind::prose, line});
    return is_skipping_;
  }

  void add_line(Line line) {
    if (line.kind == Line::Kind::nothing) return;
    has_solutions_ |= !line.solution.empty();
    if (lone_solution_ == 0 && line.is_lone_solution) lone_solution_ = line.number;
    if (passage_.emplace_back(std::move(line)).kind == Line::Kind::puzzle) end_passage();
  }

  void end_passage() {
    std::set<int> sizes;
    if (!grids_.empty()) sizes.insert(grids_.back().givens.shape.size());
    for (const Draft& draft : assemble(passage_)) {
      add_draft(draft);
      sizes.insert(draft.size);
    }
    const auto prose = std::ranges::find_if(passage_, &Line::is_prose);
    if (!first_prose_ && prose != passage_.end()) first_prose_ = *prose;
    if (!is_first_reading()) {
      for (const int size : sizes) refuse_maps(passage_, size);
      for (const Line& line : passage_) {
        if (looks_important(line)) doubt("what may be rules or cells on {} is", {&line, 1});
      }
    }
    passage_.clear();
  }

  void add_draft(const Draft& draft) {
    const Shape shape =
        is_first_reading() ? shape_of(draft.size).value() : shape_for(draft, options_.box);
    auto cell = add_grid(shape, draft.line, label_of(draft)).begin();
    for (const Line& row : draft.rows) cell = std::ranges::copy(row.cells, cell).out;
    if (!is_first_reading() && has_irregular_walls(draft)) doubt("odd walls on {} are", draft.rows);
    const Line& line = draft.rows.front();
    const auto is_digit = [&](Symbol symbol) { return symbol > 0 && symbol <= draft.size; };
    if (learns_boxes() && draft.size != 9 && line.solution.size() == line.cells.size() &&
        std::ranges::all_of(line.solution, is_digit)) {
      add_grid(shape, draft.line, {.beside_puzzle = true}) = line.solution;
    }
  }

  Symbols& add_grid(Shape shape, int line, Label label) {
    labels_.push_back(label);
    grids_.push_back({Grid(shape), line});
    return grids_.back().givens.cells;
  }

  void doubt(std::string_view what, Lines lines) {
    left_out_.try_emplace(what, lines.front().number, 0).first->second.second = lines.back().number;
  }

  void check_givens() {
    constexpr int most_named = 10;
    int clashes = 0;
    for (const auto& [grid, line] : grids_) {
      if (!has_clash(grid.cells, grid.shape) || ++clashes > most_named) continue;
      const LineError clash(
          line, "givens clash in the puzzle on line {}: {}; {}", line, describe_clash(grid),
          options_.keep_clashes ? "it has no solution" : "--keep-going solves any other puzzles");
      if (!options_.keep_clashes || cause_of(clash, text_)) throw LineError(clash);
      warnings.push_back(clash);
    }
    if (clashes <= most_named) return;
    const LineError rest(warnings.back().line, "givens clash in {} later puzzles too",
                         clashes - most_named);
    warnings.push_back(rest);
  }

  std::string_view text_;
  ReadOptions options_;
  std::vector<Line> passage_;
  std::vector<Puzzle> grids_;  // Their cells are symbols, until all are read.
  std::vector<Label> labels_;  // Of each grid.
  std::optional<Line> first_prose_;
  std::map<std::string_view, std::pair<int, int>> left_out_;  // The first and last line of each.
  bool has_sections_ = false;
  bool is_skipping_ = false;
  bool has_solutions_ = false;  // Beside their puzzles. One alone must then have lost its puzzle.
  int lone_solution_ = 0;       // Its line.
};

}  // namespace

PuzzleList read_puzzles(std::string_view text, std::string_view name, const ReadOptions& options) {
  if (text.find('\0') != npos) {
    throw InputError("{} is not text, or is UTF-16; unpack it, or save it as UTF-8", name);
  }
  text = without_byte_order_mark(text);
  const std::optional<std::string> narrow = narrowed(text);
  if (narrow) text = *narrow;
  const auto located = [&](const LineError& error) {
    return fmt::format("{}:{}: {}", name, error.line, error.what());
  };
  try {
    Reader reader(text, options);
    PuzzleList list{reader.read(), {}};
    if (list.puzzles.empty()) throw InputError("{} holds no puzzle", name);
    std::ranges::transform(reader.warnings, std::back_inserter(list.warnings), located);
    return list;
  } catch (const LineError& error) {
    throw InputError("{}", located(cause_of(error, text).value_or(error)));
  }
}

}  // namespace boardbench::sudoku
