#include "cli/row_stream.hpp"

#include <fmt/ranges.h>

#include "cli/json.hpp"
#include "cli/terminal.hpp"
#include "core/csv.hpp"
#include "core/option.hpp"

namespace boardbench::cli {

RowStream::RowStream(Columns columns, Format format)
    : columns_(std::move(columns)), format_(format) {
  Row headings;
  std::string rule;
  std::string sides;
  for (const Column& column : columns_) {
    headings.cells[column.name] = heading_of(column);
    rule += column.type == Type::text ? "| --- " : "| --: ";
    sides += column.type == Type::text ? 'l' : 'r';
  }
  if (format == Format::csv) cli::print(csv_header(columns_));
  if (format == Format::json) cli::print("[");
  if (format == Format::markdown) cli::print(text_of(headings) + rule + "|\n");
  if (format == Format::latex) {
    cli::print("\\begin{tabular}{" + sides + "}\n\\hline\n" + text_of(headings) + "\\hline\n");
  }
}

std::string RowStream::text_of(const Row& row) const {
  if (format_ == Format::csv) return csv_line(columns_, row);
  if (format_ == Format::json) return ",\n  " + as_json(columns_, row);
  Words cells;
  for (const Column& column : columns_) {
    cells.push_back(as_text_in(format_, readable(row.at(column.name), column.type)));
  }
  return format_ == Format::latex ? fmt::format("{} \\\\\n", fmt::join(cells, " & "))
                                  : fmt::format("| {} |\n", fmt::join(cells, " | "));
}

void RowStream::print(std::string_view rows) {
  if (rows.empty()) return;
  const bool has_spare_comma = std::exchange(is_empty_, false) && format_ == Format::json;
  cli::print(rows.substr(has_spare_comma ? 1 : 0));
}

void RowStream::finish() const {
  if (format_ == Format::json) cli::print("\n]\n");
  if (format_ == Format::latex) cli::print("\\hline\n\\end{tabular}\n");
}

}  // namespace boardbench::cli
