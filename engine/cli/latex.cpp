#include "cli/latex.hpp"

#include <fmt/format.h>

namespace boardbench::cli {

std::string escape_latex(std::string_view text) {
  // Only the typewriter font has these at their places in ASCII, and makes no ligatures of them.
  constexpr std::string_view by_code = "\\^~<>|\"";
  std::string escaped;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char character = text[index];
    const auto is_among = [&](std::string_view set) { return set.find(character) != set.npos; };
    if (is_among(by_code)) {
      escaped += fmt::format("\\texttt{{\\char{}}}", +character);
    } else if (is_among("'`")) {
      escaped += character == '`' ? "\\textasciigrave{}" : "\\textquotesingle{}";
    } else if (is_among("#$%&_{}")) {
      escaped += {'\\', character};
    } else if (is_among("[*") || (character == '-' && text.substr(index).starts_with("--"))) {
      escaped += {'{', character, '}'};  // It would join the dash after it, or a row's end before.
      if (character == '-') escaped += "\\kern0pt";
    } else {
      escaped += character;
    }
  }
  return escaped;
}

}  // namespace boardbench::cli
