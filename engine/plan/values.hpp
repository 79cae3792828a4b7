// The one reader of option values, whether they come from a flag, a config or a manifest.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/option.hpp"
#include "core/shard.hpp"

namespace boardbench::plan {

/// Reads an option's value from one word, or from the items of an array. Throws an InputError that
/// starts with `label`, and names the value and what is allowed.
Value parse_value(const Option& option, const Words& words, std::string_view label);

/// The numbers of a Kind::counts value, each once, now that the meaning of its name is known.
Numbers expand_counts(const Option& option, std::string_view text, Number meaning);

/// Reads `I/K`; nothing if it is not a shard.
std::optional<Shard> parse_shard(std::string_view text);

/// As it would be typed.
std::string to_text(const Value& value);
std::string to_text(Shard shard);

}  // namespace boardbench::plan
