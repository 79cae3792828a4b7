#include "cli/listing.hpp"

#include <algorithm>
#include <array>

#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "core/csv.hpp"
#include "core/system/log.hpp"
#include "core/text.hpp"

namespace boardbench::cli {
namespace {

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
    Texts texts{{column.heading.empty() ? column.name : column.heading}, column.type == Type::text};
    for (const Row& row : listing.rows) {
      const std::string text = printable(readable(row.at(column.name), column.type));
      texts.lines.push_back(format == Format::markdown ? escape_markdown(text) : text);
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

}  // namespace

Format format_named(std::string_view name) {
  constexpr std::array<std::string_view, 4> names{"table", "csv", "markdown", "json"};
  return static_cast<Format>(std::ranges::find(names, name) - names.begin());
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
  return format == Format::table ? render_table(std::move(columns))
                                 : render_markdown(std::move(columns));
}

void print_notes(const std::vector<std::string>& notes, Format format) {
  if (format == Format::table && !notes.empty()) print("\n");
  for (const std::string& note : notes) {
    if (format == Format::table) print(printable(note) + '\n');
    if (format == Format::markdown) print('\n' + escape_markdown(printable(note)) + '\n');
    if (!is_for_people(format)) log::info("{}", note);
  }
}

}  // namespace boardbench::cli
