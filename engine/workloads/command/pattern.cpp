#include "workloads/command/pattern.hpp"

#include <re2/re2.h>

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
    : expression_(compile(programs::fill_in(text, as_literals(values)), label)) {}

void Pattern::read(std::string_view block) {
  if (trimmed(block, "\n").empty() || !RE2::PartialMatch(block, *expression_)) return;
  if (first_block_.empty()) first_block_ = block;
  last_block_ = block;
}

std::optional<std::string> Pattern::first_value_in(const auto& lines) const {
  const int group = std::min(1, expression_->NumberOfCapturingGroups());
  std::array<re2::StringPiece, 2> groups;
  for (const std::string_view line : lines) {
    if (!line.empty() &&
        expression_->Match(line, 0, line.size(), RE2::UNANCHORED, groups.data(), group + 1)) {
      return std::string(trimmed({groups.at(group).data(), groups.at(group).size()}));
    }
  }
  return std::nullopt;
}

std::optional<std::string> Pattern::first_value() const {
  return first_value_in(split(first_block_, '\n'));
}

std::optional<std::string> Pattern::last_value() const {
  std::vector<std::string_view> lines = split(last_block_, '\n');
  std::ranges::reverse(lines);
  return first_value_in(lines);
}

}  // namespace boardbench::command
