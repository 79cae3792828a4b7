// Reads a TOML config into a request. Every fault is reported with its file and line.
#include <fmt/format.h>
#include <toml++/toml.h>

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <sstream>

#include "core/error.hpp"
#include "core/text.hpp"
#include "plan/inputs.hpp"
#include "plan/patterns.hpp"
#include "plan/request.hpp"

namespace boardbench::plan {
namespace {

constexpr std::size_t max_config_mebibytes = 1;
/// Each dot in a key nests a table, and the parser walks tables recursively.
constexpr std::ptrdiff_t max_dots = 10'000;

/// Levenshtein's distance.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = diagonal + (letter == to[at - 1] ? 0 : 1);
      diagonal = row[at];
      row[at] = std::min({replaced, row[at] + 1, row[at - 1] + 1});
    }
  }
  return row.back();
}

/// A word of a name stands for it, as `depth` does for `split-depth`.
std::size_t unlikeness(std::string_view typed, std::string_view name) {
  std::size_t least = edit_distance(typed, name);
  for (const std::string_view word : split(name, '-')) {
    least = std::min(least, edit_distance(typed, word) + 1);
  }
  return least;
}

bool takes_array(Kind kind) {
  using enum Kind;
  return std::ranges::count(
             std::array{numbers, seeds, reals, counts, names, texts, named, files, patterns},
             kind) > 0;
}

bool has_right_type(const Option& option, const toml::node& node) {
  switch (option.kind) {
    case Kind::flag:
      return node.is_boolean();
    case Kind::number:
      return node.is_integer() || (node.is_string() && !option.names.empty());
    case Kind::real:
      return node.is_number();
    case Kind::reals:
      return node.is_number() || node.is_string();
    case Kind::numbers:
    case Kind::seeds:
    case Kind::counts:
      return node.is_integer() || node.is_string();
    default:
      return node.is_string();
  }
}

std::string word_of(const toml::node& node) {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* integer = node.as_integer()) return fmt::to_string(integer->get());
  if (const auto* real = node.as_floating_point()) return fmt::to_string(real->get());
  std::ostringstream word;
  node.visit([&](const auto& value) { word << value; });
  return word.str();
}

/// NAME=TEXT for each key. An array becomes a list, in which an item's own commas are escaped.
Words named_words(const toml::table& table) {
  Words words;
  for (const auto& [name, node] : table) {
    Words items;
    if (const auto* array = node.as_array()) {
      for (const toml::node& item : *array) {
        items.push_back(fmt::format("{}", fmt::join(split(word_of(item), ','), "\\,")));
      }
    } else {
      items.push_back(word_of(node));
    }
    words.push_back(fmt::format("{}={}", name.str(), fmt::join(items, ",")));
  }
  return words;
}

bool is_block(const toml::node& node) { return node.is_table() || node.is_array_of_tables(); }

class ConfigReader {
 public:
  ConfigReader(std::filesystem::path path, Workloads workloads)
      : path_(std::move(path)), workloads_(workloads) {}

  [[nodiscard]] Request read() const {
    const toml::table root = parse();
    const auto tables = block_tables(root);
    Request request{workloads_};
    for (const auto& [workload, table] : tables) {
      request.blocks.push_back({workload, {}, where(table->source())});
    }
    for (const auto& [key, node] : root) {
      const bool starts_blocks = is_block(node) && find_workload(key.str(), workloads_) != nullptr;
      if (!starts_blocks) read_top_level(key, node, request);
    }
    for (std::size_t index = 0; index < tables.size(); ++index) {
      for (const auto& [key, node] : *tables[index].second) {
        read_in_block(key, node, request.blocks[index]);
      }
    }
    if (tables.empty()) {
      Words names;
      for (const Workload* workload : workloads_) names.push_back(workload->name);
      throw InputError("{}: there is no [[{}]] block", path_.string(),
                       fmt::join(names, "]] or [["));
    }
    return request;
  }

 private:
  using BlockTables = std::vector<std::pair<const Workload*, const toml::table*>>;

  [[nodiscard]] std::string where(const toml::source_region& source) const {
    return fmt::format("{}:{}", path_.string(), source.begin.line);
  }

  [[nodiscard]] toml::table parse() const {
    const std::string text = read_input(path_, max_config_mebibytes);
    if (std::ranges::count(text, '.') > max_dots) {
      throw InputError("{}: more than {} dots, which is the limit on nesting", path_.string(),
                       max_dots);
    }
    try {
      return toml::parse(text);
    } catch (const toml::parse_error& error) {
      throw InputError("{}: {}", where(error.source()), error.description());
    }
  }

  /// In the order of the file, which the parser does not keep.
  [[nodiscard]] BlockTables block_tables(const toml::table& root) const {
    BlockTables tables;
    for (const Workload* workload : workloads_) {
      const toml::node* node = root.get(workload->name);
      // A key may share its name with a workload.
      if (node != nullptr && !is_block(*node) && any_option(workload->name) != nullptr) continue;
      if (node == nullptr) continue;
      if (node->is_table()) {
        tables.emplace_back(workload, node->as_table());
      } else if (node->is_array_of_tables()) {
        for (const auto& item : *node->as_array()) tables.emplace_back(workload, item.as_table());
      } else {
        throw InputError("{0}: {1} must be a block; start it with [[{1}]]", where(node->source()),
                         workload->name);
      }
    }
    std::ranges::sort(tables, {}, [](const auto& block) { return block.second->source().begin; });
    return tables;
  }

  /// Any workload's option of that name, or null.
  [[nodiscard]] const Option* any_option(std::string_view name) const {
    for (const Workload* workload : workloads_) {
      if (const Option* option = find_block_option(name, *workload)) return option;
    }
    return nullptr;
  }

  /// A key for a workload that has no block must still be in order.
  void read_top_level(const toml::key& key, const toml::node& node, Request& request) const {
    if (request.set(key.str(), [&](const Option& option) { return read_value(option, node); })) {
      return;
    }
    const Option* unused = any_option(key.str());
    if (unused == nullptr) refuse_key(key, nullptr);
    std::ignore = read_value(*unused, node);
  }

  void read_in_block(const toml::key& key, const toml::node& node, Block& block) const {
    const Option* option = find_block_option(key.str(), *block.workload);
    if (option == nullptr) refuse_key(key, block.workload);
    block.values[option->name] = read_value(*option, node);
  }

  [[nodiscard]] Value read_value(const Option& option, const toml::node& node) const {
    const std::string label = fmt::format("{}: {}", where(node.source()), option.name);
    Words words;
    const auto add = [&](const toml::node& item) {
      if (!has_right_type(option, item)) {
        std::ostringstream type;
        type << item.type();
        throw InputError("{}: the {} {} has the wrong type; give {}", label, type.str(),
                         excerpt(word_of(item)), allowed(option));
      }
      words.push_back(word_of(item));
    };
    if (node.is_table() && option.kind == Kind::named) {
      words = named_words(*node.as_table());
    } else if (node.is_array() && takes_array(option.kind)) {
      for (const toml::node& item : *node.as_array()) add(item);
    } else {
      add(node);
    }
    const Value value = parse_value(option, words, label);
    if (option.kind == Kind::patterns) return anchor_patterns(std::get<Words>(value), path_);
    return anchor_paths(option, value, path_);
  }

  [[nodiscard]] Words valid_keys(const Workload* block) const {
    Words valid;
    for (const Workload* workload : workloads_) {
      if (block == nullptr) valid.push_back(workload->name);
      if (block != nullptr && block != workload) continue;
      for (const Option* option : block_options(*workload)) valid.push_back(option->name);
    }
    for (const Option& option : general_options()) valid.push_back(option.name);
    return valid;
  }

  [[noreturn]] void refuse_key(const toml::key& key, const Workload* block) const {
    const std::string typed = lowered(key.str());
    const Words valid = valid_keys(block);
    if (block && find_sweep_option(typed) && !find_block_option(typed, *block)) {
      throw InputError("{}: {} applies to the whole sweep; put it above the first block",
                       where(key.source()), typed);
    }
    const auto nearest = std::ranges::min_element(
        valid, {}, [&](const std::string& name) { return unlikeness(typed, name); });
    throw InputError("{}: unknown key {}{}; did you mean \"{}\"?", where(key.source()),
                     excerpt(key.str()), block ? fmt::format(" in [[{}]]", block->name) : "",
                     *nearest);
  }

  std::filesystem::path path_;
  Workloads workloads_;
};

}  // namespace

Request read_config(const std::filesystem::path& path, Workloads workloads) {
  return ConfigReader(path, workloads).read();
}

}  // namespace boardbench::plan
