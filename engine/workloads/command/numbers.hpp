// Numbers as programs print them.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "core/row.hpp"

namespace boardbench::command {

/// What may stand between thousands. The last two are no-break spaces.
inline constexpr std::array<std::string_view, 7> thousands_separators{",", "_",      "'",     ".",
                                                                      " ", "\u00a0", "\u202f"};

inline bool is_digit(char character) { return character >= '0' && character <= '9'; }

/// 14200 with a separator between its thousands.
std::string grouped(std::string digits, std::string_view separator);

/// The text without its separators, if they stand between thousands and nowhere else: 1,352.5 gives
/// 1352.5, but 8,92 stays as it is.
std::string ungrouped(std::string_view text, std::string_view separator);

/// Empty unless the whole text is one finite number. A single point is a decimal one.
Cell read_number(std::string_view text);

/// Whether the text is that number, in any spelling.
bool spells(std::string_view text, std::string_view number);

}  // namespace boardbench::command
