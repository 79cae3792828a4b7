// From the text of `--run` to a program and its arguments.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/option.hpp"
#include "core/row.hpp"

namespace boardbench::programs {

struct CommandLine {
  Words words;
  Words variables{};  ///< NAME=VALUE, for its environment. Of two with one name, the last holds.
};

/// Splits at spaces, with a shell's quotes, backslashes and leading NAME=VALUE, but none of its
/// expansions. Then fills in the values, so that none is split. Throws InputError if a quote is
/// left open or there is no program.
CommandLine split_command(std::string_view text, const Row& values = {});

/// Has /bin/sh read the text. A value stays one word of text, whatever quotes stand around it.
CommandLine shell_command(std::string_view text, const Row& values = {});

/// A warning that ends in the cure, if the text has an unquoted `|`, `*` or the like, which
/// `split_command` leaves as it is.
std::optional<std::string> find_shell_syntax(std::string_view text, std::string_view cure);

/// The path of the line's program, which may be found through PATH. Throws InputError unless it can
/// be run.
std::string find_program(const CommandLine& line);

/// As it would be typed into a shell.
std::string to_text(const CommandLine& line);

}  // namespace boardbench::programs
