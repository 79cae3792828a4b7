// Messages on standard error. spdlog is given finished text, so its large headers stay in one file,
// and a copy of fmt bundled with it never meets ours.
#pragma once

#include <fmt/format.h>

#include <string_view>
#include <utility>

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

template <typename... Args>
void info(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::info, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void warn(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::warning, fmt::format(format, std::forward<Args>(args)...));
}

template <typename... Args>
void error(fmt::format_string<Args...> format, Args&&... args) {
  write(Level::error, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace boardbench::log
