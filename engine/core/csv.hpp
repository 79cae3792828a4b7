// Writing the CSV of the results folder.
#pragma once

#include <fmt/format.h>

#include <cmath>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>

#include "core/row.hpp"

namespace boardbench {

/// Appends CSV rows to a string, field by field.
class Csv {
 public:
  explicit Csv(std::string& out) : out_(out) {}

  /// Adds fields to the current row. An absent optional is an empty field.
  template <typename... Fields>
  Csv& add(const Fields&... fields) {
    ((put(fields), out_ += ','), ...);
    return *this;
  }

  /// Adds the last fields of a row, and ends it.
  template <typename... Fields>
  void row(const Fields&... fields) {
    add(fields...).end_row();
  }

  void end_row() { out_.back() = '\n'; }

 private:
  /// Quoted where CSV needs it, and behind an apostrophe where a spreadsheet would see a formula.
  void put(std::string_view text);
  void put(double value);
  void put(std::monostate /*empty*/) {}

  void put(const std::same_as<Cell> auto& cell) {
    std::visit([this](const auto& value) { this->put(value); }, cell.value);
  }

  template <std::integral Integer>
  void put(Integer value) {
    const fmt::format_int digits(+value);
    out_.append(digits.data(), digits.size());
  }

  template <typename Field>
  void put(const std::optional<Field>& field) {
    if (field) put(*field);
  }

  std::string& out_;
};

std::string csv_header(const Columns& columns);
std::string csv_line(const Columns& columns, const Row& row);

/// Drops the digits that no clock measured.
inline double to_nanosecond(double seconds) { return std::round(seconds * 1e9) / 1e9; }

}  // namespace boardbench
