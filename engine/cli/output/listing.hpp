// Rows for standard output, in each of its formats.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/row.hpp"

namespace boardbench::cli {

enum class Format { table, csv, markdown, json, latex };

Format format_named(std::string_view name);

/// People get units, rounded figures and no empty column. Programs get every digit and column.
constexpr bool is_for_people(Format format) {
  return format != Format::csv && format != Format::json;
}

struct Listing {
  Columns columns;
  std::vector<Row> rows{};
  std::string title{};    ///< For people, above it.
  std::string caption{};  ///< Likewise, below it.
};

/// For people: gives each column that has cells in NAME_low and NAME_high its interval. A share has
/// it in its own cell, and any other in a column beside it.
void add_intervals(Listing& listing);
inline std::string interval_column(const std::string& of) { return of + " interval"; }

/// The axes as they are listed for a plan, with the device beside the instruction set.
Columns planned_axes();

/// Drops the parts of a setting in which no row has anything but the usual.
void hide_usual_settings(Listing& listing);

inline const std::string& heading_of(const Column& column) {
  return column.heading.empty() ? column.name : column.heading;
}

/// For people, empty if there are no rows.
std::string render(const Listing& listing, Format format);

/// Such that it stays text, in a format for people.
std::string as_text_in(Format format, std::string_view text);

/// As a person is shown it.
std::string readable(const Cell& cell, Type type);

/// Sentences that go with a listing: below it for people, and otherwise to the log.
void print_notes(const std::vector<std::string>& notes, Format format);

}  // namespace boardbench::cli
