#pragma once

#include <fmt/format.h>

#include <string>

namespace boardbench::queens {

/// What a count answers. Other programs may answer it too.
inline std::string question_of(int size, bool distinct = false) {
  return fmt::format("queens {}{}", size, distinct ? ", also distinct" : "");
}

}  // namespace boardbench::queens
