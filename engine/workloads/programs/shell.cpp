// A value never becomes part of a script, unless it is a plain word such as a number. It goes into
// the environment, and the script names the variable, so no value can be run as code.
#include <fmt/format.h>

#include "core/text.hpp"
#include "workloads/programs/command_line.hpp"
#include "workloads/programs/placeholders.hpp"

namespace boardbench::programs {
namespace {

/// Follows a script, to tell where it is between single quotes.
class Quoting {
 public:
  [[nodiscard]] bool is_single() const { return closers_.ends_with('\''); }

  void pass(char next) {
    const char closer = closers_.empty() ? '\0' : closers_.back();
    const bool is_literal = closer == '\'' || closer == '\n';
    const char before = std::exchange(last_, next);
    if (before == '\\' && !is_literal) {
      last_ = 0;
    } else if (next == closer) {
      closers_.pop_back();
    } else if (!is_literal) {
      open(before, next, closer == '"');
    }
  }

 private:
  void open(char before, char next, bool is_double) {
    if (next == '`' || next == '"' || (next == '\'' && !is_double)) closers_ += next;
    if (next == '(' && (before == '$' || !is_double)) closers_ += ')';
    if (next == '#' && !is_double && std::isspace(static_cast<unsigned char>(before)) != 0) {
      closers_ += '\n';
    }
  }

  std::string closers_;  ///< What will end each quotation, substitution or comment that is open.
  char last_ = ' ';
};

/// What stands in the script for a value.
std::string refer_to(std::string_view name, const std::string& value, const Quoting& quoting,
                     CommandLine& line) {
  if (shell_word(value) == value) return value;
  line.variables.push_back(fmt::format("BOARDBENCH_{}={}", name, value));
  // This form gives one word both inside double quotes and outside them.
  return fmt::format(R"({1}${{BOARDBENCH_{0}+"$BOARDBENCH_{0}"}}{1})", name,
                     quoting.is_single() ? "'" : "");
}

}  // namespace

CommandLine shell_command(std::string_view text, const Row& values) {
  CommandLine line;
  std::string script;
  Quoting quoting;
  while (!text.empty()) {
    const auto name = leading_placeholder(text, values);
    script += name ? refer_to(*name, values.at(*name).text(), quoting, line) : text.substr(0, 1);
    quoting.pass(text.front());
    text.remove_prefix(name ? name->size() + 2 : 1);
  }
  line.words = {"/bin/sh", "-c", script};
  return line;
}

}  // namespace boardbench::programs
