#include "core/csv.hpp"

#include <algorithm>
#include <iterator>

namespace boardbench {

void Csv::put(std::string_view text) {
  const bool quoted = std::ranges::any_of(
      text, [](char c) { return c == ',' || c == '"' || c == '\n' || c == '\r' || c == ';'; });
  const bool guarded = text.substr(0, 1).find_first_of("=+-@' \t\r\n") == 0;
  if (quoted) out_ += '"';
  if (guarded) out_ += '\'';
  if (!quoted) {
    out_ += text;
    return;
  }
  for (const char character : text) out_.append(character == '"' ? 2 : 1, character);
  out_ += '"';
}

void Csv::put(double value) { fmt::format_to(std::back_inserter(out_), "{:.15g}", value); }

std::string csv_header(const Columns& columns) {
  std::string line;
  for (const Column& column : columns) Csv(line).add(column.name);
  Csv(line).end_row();
  return line;
}

std::string csv_line(const Columns& columns, const Row& row) {
  std::string line;
  for (const Column& column : columns) Csv(line).add(row.at(column.name));
  Csv(line).end_row();
  return line;
}

}  // namespace boardbench
