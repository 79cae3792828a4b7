#include "core/row.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace boardbench {

std::string Cell::text() const {
  if (const auto* integer = std::get_if<std::uint64_t>(&value)) return fmt::to_string(*integer);
  if (const auto* negative = std::get_if<std::int64_t>(&value)) return fmt::to_string(*negative);
  if (const auto* real = std::get_if<double>(&value)) return fmt::format("{:.15g}", *real);
  return empty() ? "" : std::get<std::string>(value);
}

std::optional<double> Cell::number() const {
  const auto convert = []<typename Held>(const Held& held) -> std::optional<double> {
    if constexpr (std::is_arithmetic_v<Held>) return static_cast<double>(held);
    return std::nullopt;
  };
  return std::visit(convert, value);
}

const Cell& Row::at(std::string_view column) const {
  static const Cell none;
  const auto found = cells.find(column);
  return found == cells.end() ? none : found->second;
}

Row& Row::operator+=(const Row& other) {
  for (const auto& [column, cell] : other.cells) cells[column] = cell;
  return *this;
}

std::string describe(const Row& row) {
  std::string text;
  for (const auto& [column, cell] : row.cells) {
    if (!cell.empty())
      text += fmt::format("{}{} {}", text.empty() ? "" : ", ", column, cell.text());
  }
  return text;
}

std::set<std::string> differing_columns(const std::vector<Row>& rows) {
  std::set<std::string> differing;
  for (const Row& row : rows) {
    for (const Row* either : {&row, &rows.front()}) {
      for (const auto& [column, cell] : either->cells) {
        if (row.at(column) != rows.front().at(column)) differing.insert(column);
      }
    }
  }
  return differing;
}

Columns combine(const std::vector<Columns>& parts) {
  Columns all;
  for (const Columns& part : parts) {
    for (const Column& column : part) {
      if (std::ranges::count(all, column.name, &Column::name) > 0) continue;
      all.insert(std::ranges::upper_bound(all, column.since, {}, &Column::since), column);
    }
  }
  return all;
}

Columns pick(const Columns& all, const std::vector<std::string>& names) {
  Columns picked;
  for (const std::string& name : names) {
    const auto found = std::ranges::find(all, name, &Column::name);
    if (found != all.end()) picked.push_back(*found);
  }
  return picked;
}

}  // namespace boardbench
