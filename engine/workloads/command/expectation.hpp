#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/option.hpp"

namespace boardbench::command {

/// Looks for something in a stream of any length, holding only its last few bytes.
class Expectation {
 public:
  static Expectation of_text(std::string text);
  /// A whole number of its own, not part of a longer one. Its thousands may have separators.
  static Expectation of_number(std::uint64_t number);

  void hear(std::string_view piece);
  /// Call it once the stream has ended.
  bool is_met();
  [[nodiscard]] const std::string& text() const { return spellings_.front(); }

 private:
  Expectation(Words spellings, bool is_number);

  [[nodiscard]] bool stands_alone(std::size_t begin, std::size_t end) const;

  Words spellings_;
  bool is_number_;
  std::string window_;
  bool met_ = false;
};

}  // namespace boardbench::command
