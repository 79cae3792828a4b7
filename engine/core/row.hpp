// Results as named values. A column is declared once: CSV headers, terminal tables and the manual
// all follow from that.
#pragma once

#include <concepts>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace boardbench {

/// Of the results folders that this release writes.
inline constexpr int format_version = 4;

/// One value of a row. An absent optional makes an empty cell, which means "not known".
struct Cell {
  std::variant<std::monostate, std::uint64_t, std::int64_t, double, std::string> value;

  Cell() = default;
  Cell(std::unsigned_integral auto number) : value(std::uint64_t{number}) {}
  /// Only a negative number is held as signed, so that equal numbers are equal cells.
  Cell(std::signed_integral auto number) : value(std::int64_t{number}) {
    if (number >= 0) value = static_cast<std::uint64_t>(number);
  }
  Cell(double number) : value(number) {}
  Cell(std::string text) : value(std::move(text)) {}
  Cell(std::string_view text) : Cell(std::string(text)) {}
  Cell(const char* text) : Cell(std::string(text)) {}
  template <typename Value>
  Cell(const std::optional<Value>& known) : Cell(known ? Cell(*known) : Cell()) {}

  [[nodiscard]] bool empty() const { return value.index() == 0 || *this == Cell(""); }
  [[nodiscard]] std::string text() const;
  /// Nothing for a text, or if it is empty.
  [[nodiscard]] std::optional<double> number() const;
  bool operator==(const Cell&) const = default;
};

/// `value` if `known`, and otherwise an empty cell.
template <typename Value>
std::optional<Value> only_if(bool known, const Value& value) {
  return known ? std::optional(value) : std::nullopt;
}

/// Cells by the names of their columns.
struct Row {
  std::map<std::string, Cell, std::less<>> cells;

  Row() = default;
  Row(std::initializer_list<std::pair<const std::string, Cell>> named) : cells(named) {}

  /// Empty if the row has no such cell.
  [[nodiscard]] const Cell& at(std::string_view column) const;
  /// Takes over the other row's cells, in place of any of the same name.
  Row& operator+=(const Row& other);
  friend Row operator+(Row first, const Row& second) { return first += second; }
  bool operator==(const Row&) const = default;
};

/// The cells that are not empty, as "name value, name value".
std::string describe(const Row& row);

/// The columns in which the rows do not all agree.
std::set<std::string> differing_columns(const std::vector<Row>& rows);

/// What a column holds, which decides how a person is shown it.
enum class Type { integer, real, figure, seconds, ratio, share, rate, bytes, text };

struct Column {
  std::string name;
  Type type = Type::integer;
  std::string meaning{};  ///< As docs/results.md gives it.
  int since = 1;          ///< The format version that added it to an existing table.
  std::string heading{};  ///< For the terminal, where that is not the name.
};

using Columns = std::vector<Column>;

/// The columns of all parts, each name once, the older ones first: a table grows only to the right.
Columns combine(const std::vector<Columns>& parts);

/// Those of these names, in that order.
Columns pick(const Columns& all, const std::vector<std::string>& names);

/// A CSV file of the results folder.
struct Table {
  std::string file;
  Columns columns;
  /// For the table of a recording pass: whole-number columns by which its rows ascend, so that
  /// shards can be merged as streams. No column to their left may need quotes.
  std::vector<std::string> order{};
};

}  // namespace boardbench
