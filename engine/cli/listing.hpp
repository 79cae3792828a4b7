// Rows for standard output, in each of its formats.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/row.hpp"

namespace boardbench::cli {

enum class Format { table, csv, markdown, json };

Format format_named(std::string_view name);

/// People get units, rounded figures and no empty column. Programs get every digit and column.
constexpr bool is_for_people(Format format) {
  return format == Format::table || format == Format::markdown;
}

struct Listing {
  Columns columns;
  std::vector<Row> rows{};
};

/// For people, empty if there are no rows.
std::string render(const Listing& listing, Format format);

/// As a person is shown it.
std::string readable(const Cell& cell, Type type);

/// Sentences that go with a listing: below it for people, and otherwise to the log.
void print_notes(const std::vector<std::string>& notes, Format format);

}  // namespace boardbench::cli
