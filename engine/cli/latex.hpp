#pragma once

#include <string>
#include <string_view>

namespace boardbench::cli {

/// Printable text, such that LaTeX with no packages sets it as it was typed.
std::string escape_latex(std::string_view text);

}  // namespace boardbench::cli
