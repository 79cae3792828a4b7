// The way to spdlog's default logger. It takes finished text, so spdlog's large headers stay in one
// file, and a copy of fmt bundled with it never meets ours.
#pragma once

#include <string_view>

namespace boardbench::log {

enum class Level { info, warning, error };

/// Control characters in the message, which may hold a user's text, never reach the terminal.
void write(Level level, std::string_view message);
/// For a warning without which the results would be misread.
void warn_even_if_quiet(std::string_view message);

void to_stderr(bool colour);
/// For wiping a progress bar off the line.
void start_lines_with(std::string_view prefix);
void errors_only();

}  // namespace boardbench::log
