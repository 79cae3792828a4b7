#include "workloads/sudoku/text/lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "workloads/sudoku/search/grid.hpp"
#include "workloads/sudoku/text/literals.hpp"

namespace boardbench::sudoku {
namespace {

using enum Symbol::Kind;

constexpr std::size_t max_lines = 10'000'000;

/// The name in a line such as `[Puzzle]`, in lower case; empty for any other line.
std::string section_of(std::string_view line) {
  if (line.find('[') == std::string_view::npos) return {};
  line = trimmed(line, " \t,;\"\xef\xbb\xbf");
  if (!line.starts_with('[') || !line.ends_with(']')) return {};
  const std::string name = lowered(trimmed(line, "[] "));
  return std::ranges::all_of(name, [](char c) { return c >= 'a' && c <= 'z'; }) ? name : "";
}

std::vector<Line> read_each(std::string_view text, Reading reading) {
  std::vector<Line> lines;
  bool has_sections = false;
  bool skipping = false;
  for (int number = 1; !text.empty(); ++number) {
    check_line_count(std::max<std::size_t>(number, lines.size()), number);
    const std::string_view from_here = text;
    const std::string_view raw = take_line(text);
    if (const std::string section = section_of(raw); !section.empty()) {
      has_sections |= section == "puzzle";
      skipping = has_sections && section != "puzzle";
      if (skipping) lines.push_back({.number = number, .kind = Line::Kind::prose, .text = raw});
    }
    if (skipping) continue;
    if (auto literal =
            reading == Reading::first ? std::nullopt : read_literal(from_here, raw, number)) {
      std::ranges::move(literal->lines, std::back_inserter(lines));
      number = literal->last_line;
      text = literal->rest;
      take_line(text);
    } else if (Line line = read_line(raw, number, reading); line.kind != Line::Kind::nothing) {
      lines.push_back(std::move(line));
    }
  }
  return lines;
}

bool is_all(const Line& line, Symbol::Kind kind) {
  return line.kind == Line::Kind::cells &&
         std::ranges::all_of(line.cells, [&](Symbol cell) { return cell.kind == kind; });
}

/// Empty fields are padding if the file has another way to write a blank, or if they only ever
/// trail the rows. Otherwise they are its blanks.
bool empty_fields_are_blanks(const std::vector<Line>& lines) {
  const auto is_empty = [](Symbol cell) { return cell.kind == empty; };
  bool all_trail = true;
  for (const Line& line : lines) {
    if (line.kind != Line::Kind::cells || is_all(line, empty) || is_all(line, dash)) continue;
    const auto& cells = line.cells;
    const auto zeros = std::ranges::count_if(cells, &Symbol::is_zero);
    if (zeros > 1 || std::ranges::any_of(cells, &Symbol::is_written_blank)) return false;
    all_trail &= is_empty(cells.back()) &&
                 std::all_of(std::ranges::find_if(cells, is_empty), cells.end(), is_empty);
  }
  return !all_trail;
}

void settle_empty_fields(std::vector<Line>& lines) {
  if (empty_fields_are_blanks(lines)) {
    // Then a lone number among empty fields is a row with one given.
    for (Line& line : lines) {
      if (line.kind == Line::Kind::integer && line.cells.size() >= min_size)
        line.kind = Line::Kind::cells;
    }
    return;
  }
  std::erase_if(lines, [](const Line& line) { return is_all(line, empty); });
  for (Line& line : lines) std::erase(line.cells, Symbol{empty});
}

/// A line of dashes is a rule, unless rows of its very length use dashes for blanks.
void drop_rules(std::vector<Line>& lines) {
  std::set<std::size_t> dashed_widths;
  for (const Line& line : lines) {
    if (!is_all(line, dash) && std::ranges::count(line.cells, dash, &Symbol::kind) > 0) {
      dashed_widths.insert(line.cells.size());
    }
  }
  std::erase_if(lines, [&](const Line& line) {
    return is_all(line, dash) && !dashed_widths.contains(line.cells.size());
  });
}

/// So is a line of stars or underscores, in a file whose givens never stand beside them.
void drop_strokes(std::vector<Line>& lines, char stroke) {
  const auto has_stroke = [&](const Line& line) {
    return line.text.find(stroke) != std::string_view::npos;
  };
  const auto has_givens = [](const Line& line) {
    return std::ranges::any_of(line.cells, &Symbol::is_given);
  };
  const auto is_stroke = [&](const Line& line) {
    return is_all(line, mark) && has_stroke(line) && line.text.find('.') == std::string_view::npos;
  };
  if (std::ranges::none_of(lines, is_stroke) || std::ranges::none_of(lines, has_givens) ||
      std::ranges::any_of(lines,
                          [&](const Line& line) { return has_stroke(line) && has_givens(line); })) {
    return;
  }
  std::erase_if(lines, is_stroke);
}

/// In a table of puzzles and solutions, a solution alone must not be taken for the puzzle.
void refuse_lost_puzzle(const std::vector<Line>& lines) {
  const auto lone = std::ranges::find_if(lines, &Line::is_lone_solution);
  if (lone == lines.end() || std::ranges::none_of(lines, &Line::has_solution)) return;
  throw LineError(lone->number, "this line has a solution, but not the puzzle that others have");
}

}  // namespace

std::vector<Line> read_lines(std::string_view text, Reading reading) {
  std::vector<Line> lines = read_each(text, reading);
  refuse_lost_puzzle(lines);
  settle_empty_fields(lines);
  drop_rules(lines);
  if (reading != Reading::first) {
    for (const char stroke : {'*', '_'}) drop_strokes(lines, stroke);
  }
  return lines;
}

std::string_view take_line(std::string_view& text) {
  const auto* end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
  return line;
}

void check_line_count(std::size_t count, int number) {
  if (count <= max_lines) return;
  throw LineError(number, fmt::format("a file may have at most {} lines", max_lines));
}

}  // namespace boardbench::sudoku
