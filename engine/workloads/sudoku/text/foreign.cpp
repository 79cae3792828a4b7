#include "workloads/sudoku/text/foreign.hpp"

#include <fmt/core.h>

#include <array>
#include <functional>

#include "core/text.hpp"
#include "workloads/sudoku/text/characters.hpp"

namespace boardbench::sudoku {
namespace {

using namespace std::string_view_literals;

struct Format {
  std::string_view magic;
  std::string_view advice;
};

constexpr std::array formats{
    Format{"\x1f\x8b", "is compressed with gzip; unpack it, or pipe it from zcat to --puzzles -"},
    Format{"BZh", "is compressed with bzip2; unpack it first"},
    Format{"\xfd\x37zXZ", "is compressed with xz; unpack it first"},
    Format{"\x28\xb5\x2f\xfd", "is compressed with zstd; unpack it first"},
    Format{"7z\xbc\xaf", "is a 7-Zip archive; unpack it first"},
    Format{"PK\x03\x04", "is a zip archive or a workbook; unpack it, or save the sheet as CSV"},
    Format{"\xd0\xcf\x11\xe0", "is an Excel or Word file; save it as CSV or plain text"},
    Format{"{\\rtf", "is rich text (RTF); save it as plain text"},
    Format{"%PDF", "is a PDF; only text can be read"},
    Format{"\x89PNG", "is a PNG image; only text can be read"},
    Format{"\xff\xd8\xff", "is a JPEG image; only text can be read"},
    Format{"\x93NUMPY", "is a NumPy array; write it as text with numpy.savetxt"},
    Format{"PAR1", "is a Parquet table; save it as CSV"},
};

constexpr std::array rule_words{"antiking"sv,    "antiknight"sv, "arrow"sv,    "cage"sv,
                                "irregular"sv,   "jigsaw"sv,     "killer"sv,   "knight"sv,
                                "kropki"sv,      "region"sv,     "sandwich"sv, "thermo"sv,
                                "thermometer"sv, "windoku"sv};

bool is_cell_name(std::string_view word) {
  return word.size() >= 4 && word[0] == 'r' && is_digit(word[1]) && word[2] == 'c' &&
         is_digit(word[3]);
}

/// The words of a line, or else its letters and digits, if there are just `count` of them.
Tokens labels_in(const Line& line, std::size_t count) {
  const std::string_view text = line.text.substr(0, line.text.find('#'));
  if (text.find_first_of(".-") != std::string_view::npos) return {};  // A map has no blanks.
  Tokens words = runs_of(text, is_alphanumeric);
  if (words.size() == count) return words;
  Tokens characters;
  for (const std::string_view word : words) {
    for (std::size_t at = 0; at < word.size(); ++at) characters.push_back(word.substr(at, 1));
  }
  return characters.size() == count ? characters : Tokens{};
}

/// No two neighbours in a puzzle hold the same given. In a map, most do.
template <typename Label, typename Counts>
bool has_patches(std::span<const Label> labels, int size, Counts counts) {
  int across = 0;
  int down = 0;
  for (std::size_t cell = 0; cell + size < labels.size(); ++cell) {
    across += labels[cell] == labels[cell + 1] && counts(labels[cell]);
    down += labels[cell] == labels[cell + size] && counts(labels[cell]);
  }
  return 2 * across >= size && 2 * down >= size && across + down > size;
}

/// How many lines at the start of `lines` make a map, on one line or a row to each.
std::size_t lines_of_map(Lines lines, int size) {
  const auto cells = static_cast<std::size_t>(size) * size;
  Tokens labels = labels_in(lines.front(), cells);
  const std::size_t height = labels.empty() ? size : 1;
  for (std::size_t row = 0; height > 1 && row < std::min(height, lines.size()); ++row) {
    const Tokens more = labels_in(lines[row], size);
    if (more.empty()) return 0;
    labels.insert(labels.end(), more.begin(), more.end());
  }
  const auto counts = [](std::string_view label) {
    return label != "0" && label != "x" && label != "X";
  };
  return labels.size() == cells && has_patches<std::string_view>(labels, size, counts) ? height : 0;
}

LineError map_error(Lines map) {
  const int first = map.front().number;
  const int last = map.back().number;
  return {first, fmt::format("{} a map of cages or regions, but only plain Sudoku is solved",
                             first == last ? "this line holds"
                                           : fmt::format("lines {} to {} hold", first, last))};
}

/// Each cell has a place for each digit, which holds that digit or a blank.
bool has_places_for_digits(const Line& line) {
  Tokens words = runs_of(line.text, is_cell_like);
  if (words.empty()) return false;
  const std::string_view word = std::ranges::max(words, {}, &std::string_view::size);
  const auto size = static_cast<std::size_t>(std::lround(std::cbrt(word.size())));
  if (size < min_size || size * size * size != word.size()) return false;
  for (std::size_t place = 0; place < word.size(); ++place) {
    if (word[place] > '0' && word[place] != static_cast<char>('1' + place % size)) return false;
  }
  return true;
}

/// Each cell is a word of rising digits, and several have more than one.
bool has_candidate_lists(const Line& line) {
  const Tokens words = runs_of(line.text, is_cell_like);
  const auto rises = [](std::string_view word) {
    return word.front() > '0' && std::ranges::all_of(word, is_digit) &&
           std::ranges::adjacent_find(word, std::greater_equal{}) == word.end();
  };
  const bool is_row_or_grid =
      words.size() == 4 || words.size() == 6 || words.size() == 9 || words.size() == 81;
  return is_row_or_grid && std::ranges::all_of(words, rises) &&
         std::ranges::count_if(words, [](std::string_view word) { return word.size() > 1; }) > 1;
}

/// No blank is written anywhere, and there is room for one between the digits.
bool has_spaces_for_blanks(Lines lines) {
  bool has_holes = false;
  for (const Line& line : lines) {
    if (line.is_prose()) continue;
    if (!std::ranges::all_of(line.cells, &Symbol::is_given)) return false;
    for (const char* hole : {"  ", "| |"})
      has_holes |= line.text.find(hole) != std::string_view::npos;
  }
  return has_holes;
}

/// Prose may be a puzzle with a label before it, in a layout that is not known.
bool looks_important(const Line& line) {
  if (line.text.size() == line.cells.size()) return false;
  if (names_other_rules(line.text)) return true;
  if (!line.is_prose()) return false;
  const Tokens words = runs_of(line.text, [](char c) { return is_letter(c) || is_cell_like(c); });
  return std::ranges::count_if(words, [](std::string_view word) {
           return word.size() == 1 && is_cell_like(word.front());
         }) >= 16;
}

}  // namespace

std::optional<std::string_view> foreign_format(std::string_view text) {
  for (const Format& format : formats) {
    if (text.starts_with(format.magic)) return format.advice;
  }
  if (text.find('\0') == std::string_view::npos) return std::nullopt;
  return "is binary or UTF-16; save it as plain text or CSV, in UTF-8";
}

bool names_other_rules(std::string_view text) {
  if (std::ranges::count_if(text, [](char c) { return c >= 'A'; }) < 4) return false;
  const std::string lower = lowered(text);
  const bool is_about_symmetry = lower.find("symmetr") != std::string::npos;
  const auto is_rule = [&](std::string_view word) {
    if (word.ends_with('s')) word.remove_suffix(1);
    return std::ranges::count(rule_words, word) > 0 || (word == "diagonal" && !is_about_symmetry);
  };
  return std::ranges::any_of(runs_of(lower, is_letter), is_rule) ||
         std::ranges::count_if(runs_of(lower, is_alphanumeric), is_cell_name) > 1;
}

bool is_map(std::span<const Symbol> cells, int size) {
  return has_patches(cells, size, std::mem_fn(&Symbol::is_given));
}

void refuse_maps(Lines lines, int size) {
  for (Lines rest = lines; !rest.empty(); rest = rest.subspan(1)) {
    if (rest.front().has_map) throw map_error(rest.first(1));
    if (!rest.front().is_prose()) continue;
    const Lines map = rest.first(lines_of_map(rest, size));
    if (!map.empty() && std::ranges::all_of(map, &Line::is_prose)) throw map_error(map);
  }
}

std::optional<LineError> doubt_about(Lines lines) {
  const auto first = std::ranges::find_if(lines, looks_important);
  if (first == lines.end()) return std::nullopt;
  const auto last = std::find_if(lines.rbegin(), lines.rend(), looks_important);
  const auto end = std::ranges::find_if_not(last.base(), lines.end(), &Line::is_prose);
  const int last_number = last->is_prose() ? std::prev(end)->number : last->number;
  return LineError(
      first->number,
      fmt::format("text on {} is left out, though it may hold rules or cells; only the plain "
                  "Sudoku grids are solved",
                  first->number == last_number
                      ? fmt::format("line {}", last_number)
                      : fmt::format("lines {} to {}", first->number, last_number)));
}

LineError explained(const LineError& error, Lines lines) {
  constexpr std::ptrdiff_t reach = 16;
  const auto at = std::ranges::lower_bound(lines, error.line, {}, &Line::number);
  const Lines near(at - std::min(reach, at - lines.begin()),
                   at + std::min(reach, lines.end() - at));
  for (Lines rest = near; !rest.empty(); rest = rest.subspan(1)) {
    for (int size = min_size; size <= reach; ++size) {
      const Lines map = rest.first(lines_of_map(rest, size));
      if (!map.empty()) return map_error(map);
    }
  }
  if (at != lines.end() && (has_places_for_digits(*at) || has_candidate_lists(*at))) {
    return {error.line,
            "these are pencil marks, the candidates of each cell; give only the givens"};
  }
  if (at != lines.end() && at->cells.size() < shortest_puzzle_word && names_other_rules(at->text)) {
    return {error.line, "this line adds rules, such as a cage, but only plain Sudoku is solved"};
  }
  if (has_spaces_for_blanks(near)) {
    return {error.line,
            fmt::format("spaces are not read as blanks, so write each blank as . or 0 ({})",
                        error.what())};
  }
  return error;
}

}  // namespace boardbench::sudoku
