#include "cli/output/listing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>
#include <string_view>

#include "cli/output/json.hpp"
#include "cli/output/terminal.hpp"
#include "core/csv.hpp"
#include "core/setting.hpp"
#include "core/system/log.hpp"
#include "core/text.hpp"

namespace boardbench::cli {
namespace {

/// Printable text, such that LaTeX with no packages sets it as it was typed.
std::string escape_latex(std::string_view text) {
  // Only the typewriter font has these at their places in ASCII, and makes no ligatures of them.
  constexpr std::string_view by_code = "\\^~<>|\"";
  std::string escaped;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char character = text[index];
    const auto is_among = [&](std::string_view set) { return set.find(character) != set.npos; };
    if (is_among(by_code)) {
      escaped += fmt::format("\\texttt{{\\char{}}}", +character);
    } else if (is_among("'`")) {
      escaped += character == '`' ? "\\textasciigrave{}" : "\\textquotesingle{}";
    } else if (is_among("#$%&_{}")) {
      escaped += {'\\', character};
    } else if (is_among("[*") || (character == '-' && text.substr(index).starts_with("--"))) {
      escaped += {'{', character, '}'};  // It would join the dash after it, or a row's end before.
      if (character == '-') escaped += "\\kern0pt";
    } else {
      escaped += character;
    }
  }
  return escaped;
}

/// A column as people see it: its heading, and then its cells.
struct Texts {
  std::vector<std::string> lines;
  bool is_text = false;
};

/// A user's text must not become a cell border, a link, a tag or emphasis.
std::string escape_markdown(std::string_view text) {
  std::string escaped;
  for (const char character : text) {
    if (std::string_view("\\|`*_[]<>&~$").find(character) != std::string_view::npos)
      escaped += '\\';
    escaped += character;
  }
  return escaped;
}

std::vector<Texts> texts_of(const Listing& listing, Format format) {
  std::vector<Texts> columns;
  for (const Column& column : listing.columns) {
    const auto is_empty = [&](const Row& row) { return row.at(column.name).empty(); };
    if (std::ranges::all_of(listing.rows, is_empty)) continue;
    Texts texts{{as_text_in(format, heading_of(column))}, column.type == Type::text};
    for (const Row& row : listing.rows) {
      texts.lines.push_back(as_text_in(format, readable(row.at(column.name), column.type)));
    }
    columns.push_back(std::move(texts));
  }
  return columns;
}

void pad(Texts& column, std::size_t least) {
  const std::size_t width = std::max(least, width_of(std::ranges::max(column.lines, {}, width_of)));
  for (std::string& line : column.lines) {
    line.insert(column.is_text ? line.size() : 0, width - width_of(line), ' ');
  }
}

std::string render_table(std::vector<Texts> columns) {
  for (Texts& column : columns) pad(column, 0);
  std::string table;
  for (std::size_t index = 0; index < columns.front().lines.size(); ++index) {
    std::string line;
    for (const Texts& column : columns) line += column.lines[index] + "  ";
    line.erase(line.find_last_not_of(' ') + 1);
    table +=
        index == 0 && wants_colour(stdout) ? fmt::format("\x1b[1m{}\x1b[0m\n", line) : line + '\n';
  }
  return table;
}

std::string render_markdown(std::vector<Texts> columns) {
  for (Texts& column : columns) {
    pad(column, 3);
    const std::string rule(width_of(column.lines.front()) - 1, '-');
    column.lines.insert(column.lines.begin() + 1, rule + (column.is_text ? '-' : ':'));
  }
  std::string table;
  for (std::size_t index = 0; index < columns.front().lines.size(); ++index) {
    for (const Texts& column : columns) table += "| " + column.lines[index] + ' ';
    table += "|\n";
  }
  return table;
}

/// It needs no package.
std::string render_latex(std::vector<Texts> columns, const std::string& title,
                         const std::string& caption) {
  const auto across = [&](const std::string& text) {
    return text.empty()
               ? ""
               : fmt::format("\\multicolumn{{{}}}{{l}}{{{}}} \\\\\n", columns.size(), text);
  };
  std::string table = "\\begin{tabular}{";
  for (Texts& column : columns) {
    pad(column, 0);
    table += column.is_text ? 'l' : 'r';
  }
  table += "}\n" + across(title);
  for (std::size_t index = 0; index < columns.front().lines.size(); ++index) {
    if (index < 2) table += "\\hline\n";
    for (const Texts& column : columns) {
      table += column.lines[index] + (&column == &columns.back() ? " \\\\\n" : " & ");
    }
  }
  return table + "\\hline\n" + across(caption) + "\\end{tabular}\n";
}

}  // namespace

Format format_named(std::string_view name) {
  constexpr std::array<std::string_view, 5> names{"table", "csv", "markdown", "json", "latex"};
  return static_cast<Format>(std::ranges::find(names, name) - names.begin());
}

std::string as_text_in(Format format, std::string_view text) {
  const std::string visible = printable(text);
  if (format == Format::latex) return escape_latex(visible);
  return format == Format::markdown ? escape_markdown(visible) : visible;
}

std::string readable(const Cell& cell, Type type) {
  const auto* integer = std::get_if<std::uint64_t>(&cell.value);
  if (integer != nullptr && type == Type::bytes) {
    return readable_count(static_cast<double>(*integer)) + 'B';
  }
  const auto* real = std::get_if<double>(&cell.value);
  if (real == nullptr) return cell.text();
  switch (type) {
    case Type::seconds:
      return readable_time(*real);
    case Type::ratio:
      return fmt::format("{:.{}f}", *real, *real < 0.1 ? 4 : *real < 1.995 ? 3 : 2);
    case Type::share:
      return fmt::format("{:.0f}%", 100 * *real);
    case Type::figure:
      return fmt::format("{:.{}g}", *real, std::abs(*real) < 1e4 ? 4 : 10);
    case Type::rate:
      return readable_count(*real);
    default:
      return cell.text();
  }
}

std::string render(const Listing& listing, Format format) {
  if (format == Format::json) return as_json(listing);
  if (format == Format::csv) {
    std::string text = csv_header(listing.columns);
    for (const Row& row : listing.rows) text += csv_line(listing.columns, row);
    return text;
  }
  std::vector<Texts> columns = texts_of(listing, format);
  if (columns.empty()) return {};
  const std::string title = as_text_in(format, listing.title);
  const std::string caption = as_text_in(format, listing.caption);
  if (format == Format::latex) return render_latex(std::move(columns), title, caption);
  const std::string blank_line = format == Format::markdown ? "\n" : "";
  return (title.empty() ? "" : title + '\n' + blank_line) +
         (format == Format::table ? render_table : render_markdown)(std::move(columns)) +
         (caption.empty() ? "" : blank_line + caption + '\n');
}

void add_intervals(Listing& listing) {
  Columns columns;
  for (const Column& column : listing.columns) {
    columns.push_back(column);
    columns.push_back({.name = interval_column(column.name), .heading = "95% interval"});
    for (Row& row : listing.rows) {
      if (row.at(column.name).empty() || row.at(column.name + "_low").empty()) continue;
      const auto shown = [&](const char* end) {
        return readable(row.at(column.name + end), column.type);
      };
      if (column.type == Type::share) {
        row += {{column.name, fmt::format("{} ({}-{})", shown(""), trimmed(shown("_low"), "%"),
                                          trimmed(shown("_high"), "%"))}};
      } else {
        row += {{columns.back().name, shown("_low") + " to " + shown("_high")}};
      }
    }
  }
  listing.columns = std::move(columns);
}

Columns planned_axes() {
  Columns all = axis_columns();
  for (Column& column : all) column.since = 1;
  return combine({pick(all, {"isa", "device"}), all});
}

void hide_usual_settings(Listing& listing) {
  Row usual{{"platform", 1}};
  for (const Axis& axis : axes()) usual.cells[axis.name()] = axis.usual;
  std::erase_if(listing.columns, [&](const Column& column) {
    const Cell& plain = usual.at(column.name);
    return !plain.empty() && std::ranges::all_of(listing.rows, [&](const Row& row) {
      return row.at(column.name).empty() || row.at(column.name) == plain;
    });
  });
}

void print_notes(const std::vector<std::string>& notes, Format format) {
  if (format == Format::table && !notes.empty()) print("\n");
  for (const std::string& note : notes) {
    if (format == Format::table) print(printable(note) + '\n');
    if (format == Format::markdown) print('\n' + escape_markdown(printable(note)) + '\n');
    if (format == Format::latex) print("% " + printable(note) + '\n');
    if (!is_for_people(format)) log::info("{}", note);
  }
}

}  // namespace boardbench::cli
