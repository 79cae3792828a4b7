#include "workloads/command/words.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

namespace boardbench::command {
namespace {

bool is_among(char character, std::string_view set) {
  return set.find(character) != std::string_view::npos;
}

/// Takes the first word off `rest`, which starts with one.
std::string take_word(std::string_view& rest, std::string_view whole, CommandLine& line) {
  std::string word;
  char quote = 0;
  for (; !rest.empty() && (quote != 0 || !is_among(rest[0], " \t\r\n")); rest.remove_prefix(1)) {
    const char character = rest[0];
    const bool escapes = character == '\\' && rest.size() > 1 &&
                         (quote == 0 || (quote == '"' && is_among(rest[1], "\"\\$`")));
    if (escapes) {
      rest.remove_prefix(1);
      word += rest[0];
    } else if (quote == 0 ? is_among(character, "'\"") : character == quote) {
      quote = quote == 0 ? character : '\0';
    } else {
      line.needs_shell = line.needs_shell || (quote == 0 && is_among(character, "|&;<>$`"));
      word += character;
    }
  }
  if (quote != 0) throw InputError("run: {} has a quote that is never closed", excerpt(whole));
  return word;
}

}  // namespace

CommandLine split_command(std::string_view text) {
  CommandLine line;
  for (std::string_view rest = text;;) {
    rest.remove_prefix(std::min(rest.find_first_not_of(" \t\r\n"), rest.size()));
    if (rest.empty()) break;
    line.words.push_back(take_word(rest, text, line));
  }
  if (line.words.empty()) throw InputError("run: a command is empty; give a program");
  return line;
}

void fill_in(Words& words, std::string_view name, Number value) {
  const std::string placeholder = fmt::format("{{{}}}", name);
  for (std::string& word : words) {
    for (std::size_t at = 0; (at = word.find(placeholder, at)) != std::string::npos;) {
      word.replace(at, placeholder.size(), fmt::to_string(value));
    }
  }
}

}  // namespace boardbench::command
