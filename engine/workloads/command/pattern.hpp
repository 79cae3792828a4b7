// The regular expressions of `--answer` and `--metric`.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/row.hpp"

namespace re2 {
class RE2;
}  // namespace re2

namespace boardbench::command {

/// Picks a value out of lines of any number, in linear time. The value is the first group of a
/// line's first match, or the whole match if the pattern has no group.
class Pattern {
 public:
  /// Each `{NAME}` stands for its value, as plain text. Throws an InputError that starts with
  /// `label` if the pattern is malformed.
  Pattern(std::string_view text, const Row& values, std::string_view label);

  void read(std::string_view block);

  /// The values of the first and of the last line that matched.
  [[nodiscard]] std::optional<std::string> first_value() const { return value_in(first_line_); }
  [[nodiscard]] std::optional<std::string> last_value() const { return value_in(last_line_); }

 private:
  [[nodiscard]] std::optional<std::string> value_in(std::string_view line) const;

  std::shared_ptr<const re2::RE2> expression_;
  /// It may name the start or the end of the text, so one search of a whole block could miss it.
  bool needs_single_lines_;
  // Finding a group is slow, so that waits until the program has ended.
  std::string first_line_;
  std::string last_line_;
};

}  // namespace boardbench::command
