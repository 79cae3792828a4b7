#include "workloads/command/pattern.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>

#include "core/error.hpp"
#include "core/text.hpp"
#include "workloads/programs/placeholders.hpp"

namespace boardbench::command {
namespace {

std::shared_ptr<const RE2> compile(const std::string& text, std::string_view label) {
  RE2::Options options(RE2::Quiet);
  options.set_never_nl(true);
  if (const RE2 as_typed(text, options); !as_typed.ok()) {
    throw InputError("{}: {} is no regular expression of RE2: {}", label, excerpt(text),
                     printable(as_typed.error()));
  }
  return std::make_shared<RE2>("(?m)" + text, options);
}

Row as_literals(Row values) {
  for (auto& [name, value] : values.cells) value = RE2::QuoteMeta(value.text());
  return values;
}

}  // namespace

Pattern::Pattern(std::string_view text, const Row& values, std::string_view label)
    : expression_(compile(programs::fill_in(text, as_literals(values)), label)),
      needs_single_lines_(std::ranges::any_of(
          std::array{"\\A", "\\z", "-m"},
          [&](const char* mark) { return text.find(mark) != std::string_view::npos; })) {}

void Pattern::read(std::string_view block) {
  if (!needs_single_lines_ && !RE2::PartialMatch(block, *expression_)) return;
  const auto matches = [&](std::string_view line) {
    return !line.empty() && RE2::PartialMatch(line, *expression_);
  };
  for (std::string_view rest = block; !rest.empty();) {
    const std::string_view line = rest.substr(rest.rfind('\n') + 1);
    if (matches(line)) {
      last_line_ = line;
      break;
    }
    rest.remove_suffix(std::min(line.size() + 1, rest.size()));
  }
  if (!first_line_.empty() || last_line_.empty()) return;
  const std::vector<std::string_view> lines = split(block, '\n');
  first_line_ = *std::ranges::find_if(lines, matches);
}

std::optional<std::string> Pattern::value_in(std::string_view line) const {
  if (line.empty()) return std::nullopt;
  const int group = std::min(1, expression_->NumberOfCapturingGroups());
  std::array<re2::StringPiece, 2> groups;
  expression_->Match(line, 0, line.size(), RE2::UNANCHORED, groups.data(), group + 1);
  return std::string(trimmed({groups.at(group).data(), groups.at(group).size()}));
}

}  // namespace boardbench::command
