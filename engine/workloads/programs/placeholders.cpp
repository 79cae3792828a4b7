#include "workloads/programs/placeholders.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/text.hpp"

namespace boardbench::programs {
namespace {

/// What stands between the braces that start the text, or nothing.
std::string_view leading_braces(std::string_view text) {
  if (!text.starts_with('{')) return {};
  const std::size_t end = text.find_first_of("{}", 1);
  return end != std::string_view::npos && text[end] == '}' ? text.substr(1, end - 1) : "";
}

/// A lone name, or a formula with a known one. Most braces of awk, JSON and shells are neither.
bool looks_like_placeholder(std::string_view inside, const Words& known) {
  if (inside.find_first_of("\"'$;,") != std::string_view::npos) return false;
  const auto is_inside = [&](const std::string& name) {
    return inside.find(name) != std::string_view::npos;
  };
  return is_identifier(inside) || std::ranges::any_of(known, is_inside);
}

}  // namespace

bool is_identifier(std::string_view text) {
  const auto belongs = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return !text.empty() && std::ranges::all_of(text, belongs) && std::isdigit(text.front()) == 0;
}

bool mentions(std::string_view text, std::string_view name) {
  return text.find(fmt::format("{{{}}}", name)) != std::string_view::npos;
}

std::optional<std::string_view> leading_placeholder(std::string_view text, const Row& values) {
  const std::string_view name = leading_braces(text);
  return only_if(!values.at(name).empty(), name);
}

std::string fill_in(std::string_view text, const Row& values) {
  std::string filled;
  while (!text.empty()) {
    const auto name = leading_placeholder(text, values);
    filled += name ? values.at(*name).text() : text.substr(0, 1);
    text.remove_prefix(name ? name->size() + 2 : 1);
  }
  return filled;
}

std::optional<std::string> find_unknown_placeholder(std::string_view text, const Words& known) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view inside = leading_braces(text.substr(at));
    const bool is_variable = at > 0 && text[at - 1] == '$';
    if (inside.empty() || is_variable || std::ranges::count(known, inside) > 0) continue;
    if (looks_like_placeholder(inside, known)) {
      return fmt::format("{{{}}} in {} is passed on as it is; only {{{}}} are replaced",
                         printable(inside), excerpt(text), fmt::join(known, "}, {"));
    }
  }
  return std::nullopt;
}

}  // namespace boardbench::programs
