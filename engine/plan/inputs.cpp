#include "plan/inputs.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/error.hpp"
#include "core/system/file.hpp"
#include "core/text.hpp"

namespace boardbench::plan {

std::vector<InputFile> list_inputs(const std::vector<Block>& blocks) {
  std::vector<InputFile> files;
  std::set<std::string> sources;
  std::map<std::string, int> namesakes;
  const auto add = [&](const std::string& folder, const std::string& source) {
    if (!sources.insert(source).second) return;
    const std::string base =
        source == "-" ? "stdin" : as_utf8(std::filesystem::path(source).filename().native());
    const int nth = ++namesakes[base];
    files.push_back({.source = source,
                     .name = nth == 1 ? base : fmt::format("{} ({})", base, nth),
                     .copy = fmt::format("{}/{}/{}", folder, files.size() + 1, base),
                     .text = {}});
  };
  for (const Block& block : blocks) {
    for (const Option& option : block.workload->options) {
      if (option.kind != Kind::files || !block.values.contains(option.name)) continue;
      for (const std::string& source : block.values.get<Words>(option.name)) {
        add(option.name, source);
      }
    }
  }
  return files;
}

Value anchor_paths(const Option& option, Value value, const std::filesystem::path& config) {
  const auto anchor = [&](std::string& path) {
    if (path != "-") path = (config.parent_path() / path).string();
  };
  if (option.kind == Kind::path) anchor(std::get<std::string>(value));
  if (option.kind == Kind::files) std::ranges::for_each(std::get<Words>(value), anchor);
  return value;
}

std::string read_input(const std::filesystem::path& path, std::size_t max_mebibytes) {
  const std::size_t limit = max_mebibytes << 20;
  try {
    if (length_of(path) <= limit) {
      std::string text = File(path, File::Mode::read).read(limit + 1);
      if (text.size() <= limit) return text;
    }
  } catch (const std::system_error& error) {
    throw InputError("cannot read {}: {}", path.string(), error.code().message());
  }
  throw InputError("{} is larger than the limit of {} MiB", path.string(), max_mebibytes);
}

}  // namespace boardbench::plan
