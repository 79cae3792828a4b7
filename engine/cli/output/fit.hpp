// Makes a table narrow enough for a terminal, by moving or dropping columns.
#pragma once

#include "cli/output/listing.hpp"
#include "core/option.hpp"

namespace boardbench::cli {

inline constexpr std::size_t line_width = 100;

/// While the listing is too wide, it moves to its caption those of the `shared` columns that are
/// the same in every row, and then drops the `spare` ones, each in their order.
/// It returns whether the listing then fits.
bool fit(Listing& listing, const Words& shared, const Words& spare);

/// Lines that end after a clause where they can. All but the first are indented.
Words wrap(std::string_view sentence);

}  // namespace boardbench::cli
