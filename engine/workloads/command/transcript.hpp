// What `--output keep` saves of a program's output.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace boardbench::command {

/// A stream of any length, of which the start and the end are kept.
class Transcript {
 public:
  static constexpr std::size_t bytes_at_each_end = 512 << 10;

  void add(std::string_view piece);
  /// A line stands for what was left out.
  [[nodiscard]] std::string text() const;

 private:
  std::string start_;
  std::string end_;
  std::uint64_t length_ = 0;
};

}  // namespace boardbench::command
