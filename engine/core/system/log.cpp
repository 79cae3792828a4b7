#include "core/system/log.hpp"

#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <array>
#include <memory>

#include "core/text.hpp"

namespace boardbench::log {

void write(Level level, std::string_view message) {
  constexpr std::array levels{spdlog::level::info, spdlog::level::warn, spdlog::level::err};
  const std::string text = printable(message);
  spdlog::default_logger_raw()->log(levels[static_cast<std::size_t>(level)],
                                    spdlog::string_view_t(text.data(), text.size()));
}

void warn_even_if_quiet(std::string_view message) {
  const auto level = spdlog::default_logger_raw()->level();
  spdlog::set_level(spdlog::level::warn);
  write(Level::warning, message);
  spdlog::set_level(level);
}

void to_stderr(bool colour) {
  const auto mode = colour ? spdlog::color_mode::always : spdlog::color_mode::never;
  spdlog::set_default_logger(std::make_shared<spdlog::logger>(
      "boardbench", std::make_shared<spdlog::sinks::stderr_color_sink_mt>(mode)));
  start_lines_with("");
}

void start_lines_with(std::string_view prefix) {
  spdlog::set_pattern(std::string(prefix) + "%^%l%$: %v");
}

void errors_only() { spdlog::set_level(spdlog::level::err); }

}  // namespace boardbench::log
