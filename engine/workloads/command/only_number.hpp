// Picks the answer out of a program's output where a number is expected and `--answer` is not
// given.
#pragma once

#include <set>
#include <string>
#include <string_view>

#include "core/option.hpp"
#include "core/row.hpp"

namespace boardbench::command {

/// The answer is the only whole number. If there are several, each value that the program was given
/// is dropped once: at size 8, "8 queens: 92" has the answer 92.
class OnlyNumber {
 public:
  /// `given` are the values of the placeholders. Unless `asks_for_threads`, the program got
  /// {threads} only through its environment, and that number is dropped only if another is left.
  OnlyNumber(const Row& given, bool asks_for_threads);

  void read(std::string_view block);

  /// Those that may be the answer, in canonical spelling. Of several, these may be only some.
  [[nodiscard]] std::set<std::string> candidates() const;
  /// Whether all the numbers were given to the program, so that none is left.
  [[nodiscard]] bool has_only_given() const { return left_.empty(); }

  /// Such as `--answer '^found (\d+)' picks 91`, for a few of the numbers that were read last.
  [[nodiscard]] Words suggestions(const std::string& expected) const;

 private:
  std::multiset<std::string> unseen_;  // The given values that the output has not had yet.
  std::set<std::string> dropped_;
  std::multiset<std::string> left_;
  std::string unasked_threads_;
  std::string recent_;  // The last lines.
};

}  // namespace boardbench::command
