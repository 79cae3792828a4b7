#pragma once

#include <string_view>

#include "core/option.hpp"

namespace boardbench::command {

struct CommandLine {
  Words words;
  bool needs_shell = false;  ///< It has an unquoted `|`, `>` or the like, which stays a character.
};

/// Splits at spaces, with a shell's quotes and backslashes but none of its expansions. Throws
/// InputError if a quote is left open or there is no word.
CommandLine split_command(std::string_view text);

/// Replaces every `{name}` in the words.
void fill_in(Words& words, std::string_view name, Number value);

}  // namespace boardbench::command
