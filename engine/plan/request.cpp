#include "plan/request.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace boardbench::plan {
namespace {

/// Where two lists of files part ways. They may be far too long to show.
std::string first_unshared(const Block& first, const Block& second, std::string_view option) {
  const Words was = first.values.given<Words>(option).value_or(Words{});
  const Words is = second.values.given<Words>(option).value_or(Words{});
  const auto [old_one, new_one] = std::ranges::mismatch(was, is);
  const bool is_added = new_one != is.end() && std::ranges::count(was, *new_one) == 0;
  return is_added || old_one == was.end() ? *new_one : *old_one;
}

}  // namespace

void Block::fill_defaults() {
  for (const Option* option : block_options(*workload)) {
    if (option->kind == Kind::flag) values.try_emplace(option->name, false);
    if (option->fallback.empty()) continue;
    values.try_emplace(option->name, parse_value(*option, {option->fallback}, option->name));
  }
}

bool Block::is_single_round() const { return values.at("repeat") == Value(Number{1}); }

const Option* Block::why_no_count() const {
  for (const Axis& axis : axes()) {
    const std::string text = to_text(values.at(axis.name()));
    const bool is_list =
        text.find(',') != std::string::npos || text.find("..") != std::string::npos;
    if (is_list) return find_block_option(axis.name(), *workload);
  }
  if (!is_single_round()) return find_block_option("repeat", *workload);
  return values.is_on("weak") ? find_block_option("weak", *workload) : nullptr;
}

bool Request::set(std::string_view name, const std::function<Value(const Option&)>& read) {
  bool used = false;
  const auto set_in = [&](Values& values, const Option* option) {
    if (option == nullptr) return;
    values[option->name] = read(*option);
    used = true;
  };
  set_in(sweep_wide, find_sweep_option(name));
  for (Block& block : blocks) set_in(block.values, find_block_option(name, *block.workload));
  return used;
}

std::optional<std::string> find_difference(const std::vector<Block>& first,
                                           const std::vector<Block>& second,
                                           const MayDiffer& may_differ) {
  if (!std::ranges::equal(first, second, {}, &Block::workload, &Block::workload)) {
    return "the blocks differ in number or workload";
  }
  const auto text_in = [](const Block& block, const std::string& key) {
    return block.values.contains(key) ? to_text(block.values.at(key)) : "not set";
  };
  for (std::size_t index = 0; index < first.size(); ++index) {
    for (const Option* option : block_options(*first[index].workload)) {
      const std::string was = text_in(first[index], option->name);
      const std::string is = text_in(second[index], option->name);
      if (was == is || (may_differ && may_differ(index, *option))) continue;
      const std::string block = first.size() > 1 ? fmt::format(" in block {}", index + 1) : "";
      if (option->kind == Kind::patterns) {
        return fmt::format("the {}{} differ in {}", option->name, block,
                           first_unshared(first[index], second[index], option->name));
      }
      const char* but = first[index].values.contains(option->name) ? "not" : "but was";
      return fmt::format("{}{} is {}, {} {}", option->name, block, is, but, was);
    }
  }
  return std::nullopt;
}

}  // namespace boardbench::plan
