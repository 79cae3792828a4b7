#include "workloads/programs/command_line.hpp"

#include <fmt/ranges.h>
#include <unistd.h>

#include <filesystem>

#include "core/error.hpp"
#include "core/system/installed.hpp"
#include "core/text.hpp"
#include "workloads/programs/keeper.hpp"
#include "workloads/programs/placeholders.hpp"

namespace boardbench::programs {
namespace {

bool is_among(char character, std::string_view set) {
  return set.find(character) != std::string_view::npos;
}

/// Takes a backslash and a line break off the text, if it starts with them.
bool skip_line_join(std::string_view& rest) {
  const std::size_t length = rest.starts_with("\\\n") ? 2 : rest.starts_with("\\\r\n") ? 3 : 0;
  rest.remove_prefix(length);
  return length > 0;
}

struct Word {
  std::string text;
  bool is_assignment = false;
  char shell_syntax = 0;  ///< A character of it that a shell would have acted on.
};

/// Takes the first word off `rest`, which starts with one.
Word take_word(std::string_view& rest, std::string_view whole) {
  Word word;
  const std::size_t equals = rest.find_first_of("= \t\r\n");
  word.is_assignment =
      equals < rest.size() && rest[equals] == '=' && is_identifier(rest.substr(0, equals));
  if (rest.starts_with('~')) word.shell_syntax = '~';
  char quote = 0;
  while (!rest.empty() && (quote != 0 || !is_among(rest[0], " \t\r\n"))) {
    if (quote != '\'' && skip_line_join(rest)) continue;
    const char character = rest[0];
    const bool escapes = character == '\\' && rest.size() > 1 &&
                         (quote == 0 || (quote == '"' && is_among(rest[1], "\"\\$`")));
    if (escapes) {
      word.text += rest[1];
    } else if (quote == 0 ? is_among(character, "'\"") : character == quote) {
      quote = quote == 0 ? character : '\0';
    } else {
      if (quote == 0 && is_among(character, "|&;<>$`*?")) word.shell_syntax = character;
      word.text += character;
    }
    rest.remove_prefix(escapes ? 2 : 1);
  }
  if (quote != 0) throw InputError("run: {} has a quote that is never closed", excerpt(whole));
  return word;
}

std::vector<Word> words_in(std::string_view text) {
  std::vector<Word> words;
  for (std::string_view rest = text; !rest.empty();) {
    if (is_among(rest[0], " \t\r\n")) {
      rest.remove_prefix(1);
    } else if (!skip_line_join(rest)) {
      words.push_back(take_word(rest, text));
    }
  }
  return words;
}

namespace fs = std::filesystem;

bool is_runnable(const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent) && access(path.c_str(), X_OK) == 0;
}

std::string_view search_path(const CommandLine& line) {
  constexpr std::string_view assignment = "PATH=";
  const char* inherited = std::getenv("PATH");
  std::string_view path = inherited != nullptr ? inherited : "/bin:/usr/bin";
  for (const std::string_view variable : line.variables) {
    if (variable.starts_with(assignment)) path = variable.substr(assignment.size());
  }
  return path;
}

std::string why_not_runnable(const std::string& program) {
  std::error_code absent;
  const bool is_here = fs::exists(program, absent);
  if (!is_here && program.find_first_of("~$*?") != std::string::npos) {
    return "is not found, as no shell expands it; write out its path, or run sh -c '...'";
  }
  if (program.find('/') != std::string::npos) {
    return is_here ? "is not an executable file" : "is not found";
  }
  return "is not found on PATH" +
         (is_here ? "; for the file in this folder, write ./" + printable(program) : "");
}

}  // namespace

CommandLine split_command(std::string_view text, const Row& values) {
  CommandLine line;
  for (const Word& word : words_in(text)) {
    Words& part = word.is_assignment && line.words.empty() ? line.variables : line.words;
    part.push_back(fill_in(word.text, values));
  }
  if (line.words.empty()) throw InputError("run: a command is empty; give a program");
  return line;
}

std::optional<std::string> find_shell_syntax(std::string_view text, std::string_view cure) {
  for (const Word& word : words_in(text)) {
    if (word.shell_syntax == 0) continue;
    return fmt::format("no shell reads {}, so its {} is a plain character; for a shell, {}",
                       excerpt(text), word.shell_syntax, cure);
  }
  return std::nullopt;
}

std::string to_text(const CommandLine& line) {
  Words words;
  for (const std::string_view variable : line.variables) {
    const std::size_t value = variable.find('=') + 1;
    words.push_back(std::string(variable.substr(0, value)) + shell_word(variable.substr(value)));
  }
  for (const std::string& word : line.words) words.push_back(shell_word(word));
  return fmt::to_string(fmt::join(words, " "));
}

std::string find_program(const CommandLine& line) {
  if (!find_installed(keeper_name)) {
    throw InputError("this installation lacks {}; install boardbench again", keeper_name);
  }
  const std::string& program = line.words.front();
  const bool is_path = program.find('/') != std::string::npos;
  for (const std::string_view folder : split(is_path ? "" : search_path(line), ':')) {
    if (const fs::path file = fs::path(folder) / program; is_runnable(file)) return file;
  }
  throw InputError("run: the program {} {}", printable(program), why_not_runnable(program));
}

}  // namespace boardbench::programs
