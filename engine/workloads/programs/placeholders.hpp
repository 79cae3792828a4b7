// `{NAME}` in a user's text.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/option.hpp"
#include "core/row.hpp"

namespace boardbench::programs {

/// Letters, digits and `_`, and no digit first.
bool is_identifier(std::string_view text);

bool mentions(std::string_view text, std::string_view name);

/// The NAME, if the text starts with `{NAME}` and the row has such a value.
std::optional<std::string_view> leading_placeholder(std::string_view text, const Row& values);

/// Replaces each `{NAME}` that the row has a value for. A value's own braces stay as they are.
std::string fill_in(std::string_view text, const Row& values);

/// A warning, if the text has braces that look like a placeholder but are none of those known.
std::optional<std::string> find_unknown_placeholder(std::string_view text, const Words& known);

}  // namespace boardbench::programs
