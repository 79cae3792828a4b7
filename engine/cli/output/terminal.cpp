#include "cli/output/terminal.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "exec/mpi/transport.hpp"

namespace boardbench::cli {
namespace {

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::string three_digits(double value) {
  return fmt::format("{:.{}f}", value, value < 9.995 ? 2 : value < 99.95 ? 1 : 0);
}

}  // namespace

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0) {
    return;
  }
  if (errno == EPIPE) throw ReaderLeft();
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

bool is_terminal(std::FILE* stream) {
  // mpirun gives its ranks a terminal even when its own output goes to a file.
  return isatty(fileno(stream)) != 0 && environment("TERM") != "dumb" && !exec::launched_ranks();
}

bool wants_colour(std::FILE* stream) {
  return is_terminal(stream) && environment("NO_COLOR").empty();
}

int terminal_width(std::FILE* stream) {
  winsize window{};
  ioctl(fileno(stream), TIOCGWINSZ, &window);
  return window.ws_col > 0 ? window.ws_col : 80;
}

std::string readable_time(double seconds) {
  if (seconds < 0.9995e-3) return three_digits(seconds * 1e6) + " us";
  if (seconds < 0.9995) return three_digits(seconds * 1e3) + " ms";
  if (seconds < 120) return three_digits(seconds) + " s";
  if (seconds < 2 * 3600) return three_digits(seconds / 60) + " min";
  if (seconds < 2 * 86400) return three_digits(seconds / 3600) + " h";
  constexpr double year = 365.25 * 86400;
  if (seconds < 2 * year) return three_digits(seconds / 86400) + " days";
  return three_digits(seconds / year) + " years";
}

std::string readable_count(double count) {
  if (count < 999.5) return three_digits(count);
  if (count < 999.5e3) return three_digits(count / 1e3) + " k";
  if (count < 999.5e6) return three_digits(count / 1e6) + " M";
  return three_digits(count / 1e9) + " G";
}

}  // namespace boardbench::cli
