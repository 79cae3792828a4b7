#include "cli/output/fit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"

namespace boardbench::cli {
namespace {

constexpr std::size_t gap = 2;

/// With the gap after it; 0 for a column that is not shown.
std::size_t width_in(const Listing& listing, const Column& column) {
  std::size_t width = 0;
  for (const Row& row : listing.rows) {
    width = std::max(width, width_of(printable(readable(row.at(column.name), column.type))));
  }
  return width == 0 ? 0 : gap + std::max(width, width_of(heading_of(column)));
}

/// False if the rows differ in it, or the caption has no room.
bool add_to_caption(Listing& listing, const Column& column) {
  const Cell& first = listing.rows.front().at(column.name);
  const auto differs = [&](const Row& row) { return row.at(column.name) != first; };
  if (first.empty() || std::ranges::any_of(listing.rows, differs)) return false;
  const std::string caption =
      fmt::format("{}{}{} {}", listing.caption, listing.caption.empty() ? "In every row: " : ", ",
                  heading_of(column), readable(first, column.type));
  if (width_of(printable(caption)) > line_width) return false;
  listing.caption = caption;
  return true;
}

}  // namespace

bool fit(Listing& listing, const Words& shared, const Words& spare) {
  std::size_t width = 0;
  for (const Column& column : listing.columns) width += width_in(listing, column);
  const auto take_out = [&](const Words& names, const auto& can_go) {
    for (const std::string& name : names) {
      const auto column = std::ranges::find(listing.columns, name, &Column::name);
      if (column == listing.columns.end() || !can_go(*column)) continue;
      width -= width_in(listing, *column);
      listing.columns.erase(column);
    }
  };
  const auto is_too_wide = [&](const Column&) { return width > line_width + gap; };
  take_out(shared, [&](const Column& column) {
    return is_too_wide(column) && add_to_caption(listing, column);
  });
  take_out(spare, is_too_wide);
  return width <= line_width + gap;
}

Words wrap(std::string_view sentence) {
  Words lines;
  for (std::string indent; !sentence.empty(); indent = "  ") {
    std::string_view line = cut_to_width(sentence, line_width - indent.size());
    if (line.size() < sentence.size()) {
      std::size_t end = 0;
      for (const char* stop : {". ", "; ", ": ", ", "}) end = std::max(end, line.rfind(stop) + 1);
      line = line.substr(0, end > 0 ? end : line.rfind(' '));
    }
    lines.push_back(indent + std::string(line));
    sentence = trimmed(sentence.substr(line.size()));
  }
  return lines;
}

}  // namespace boardbench::cli
