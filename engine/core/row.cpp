#include "core/row.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace boardbench {

std::string Cell::text() const {
  if (const auto* integer = std::get_if<std::uint64_t>(&value)) return fmt::to_string(*integer);
  if (const auto* real = std::get_if<double>(&value)) return fmt::format("{:.15g}", *real);
  return empty() ? "" : std::get<std::string>(value);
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

}  // namespace boardbench
