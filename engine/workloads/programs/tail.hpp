#pragma once

#include <string>
#include <string_view>

namespace boardbench::programs {

/// The last bytes of a stream of any length.
class Tail {
 public:
  void add(std::string_view piece);
  /// Its last few lines that are not blank, as one printable line.
  [[nodiscard]] std::string last_lines() const;

 private:
  std::string bytes_;
};

}  // namespace boardbench::programs
