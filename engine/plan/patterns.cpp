#include "plan/patterns.hpp"

#include <glob.h>

#include <algorithm>
#include <optional>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "plan/options.hpp"

namespace boardbench::plan {
namespace {

namespace fs = std::filesystem;

bool is_wildcard(std::string_view pattern, std::size_t at) {
  return pattern[at] == '*' || pattern[at] == '?' || pattern[at] == '[' ||
         (pattern[at] == '~' && at == 0);
}

/// The path that a pattern without wildcards stands for.
std::optional<std::string> literal_path(std::string_view pattern) {
  std::string path;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (is_wildcard(pattern, at)) return std::nullopt;
    if (pattern[at] == '\\' && at + 1 < pattern.size()) ++at;
    path += pattern[at];
  }
  return path;
}

/// In sorted order. The name of a folder ends in a slash.
Words glob_matches(const std::string& pattern) {
  glob_t found{};
  glob(pattern.c_str(), GLOB_MARK | GLOB_TILDE, nullptr, &found);
  Words paths(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

/// As in a shell, `**/` follows no link to a folder, which could lead in a circle.
void add_matches(const std::string& pattern, Words& files) {
  const std::size_t deep = pattern.find("**/");
  if (deep == std::string::npos) {
    std::ranges::copy_if(glob_matches(pattern), std::back_inserter(files),
                         [](const std::string& path) { return !path.ends_with('/'); });
    return;
  }
  const std::string above = pattern.substr(0, deep);
  add_matches(above + pattern.substr(deep + 3), files);
  for (const std::string& folder : glob_matches(above + "*/")) {
    if (std::error_code gone; !fs::is_symlink(fs::path(folder).parent_path(), gone)) {
      add_matches(as_pattern(folder) + pattern.substr(deep), files);
    }
  }
}

Words matches_of(const std::string& pattern, std::string_view label) {
  // A shell may have expanded the pattern already, to a name such as a[1].cnf.
  if (std::error_code absent; fs::exists(pattern, absent)) return {pattern};
  if (const auto path = literal_path(pattern)) return {*path};
  Words files;
  add_matches(pattern, files);
  if (files.empty()) throw InputError("{}: {} matches no file", label, printable(pattern));
  return files;
}

/// Without needless `./` and `../`. A program would take a leading `-` for an option.
std::string tidied(const fs::path& path) {
  const fs::path normal = path.lexically_normal();
  std::error_code absent;
  const std::string tidy = normal != path && fs::equivalent(normal, path, absent) ? normal : path;
  return tidy.starts_with('-') ? "./" + tidy : tidy;
}

}  // namespace

Words find_files(const Words& patterns, std::string_view label) {
  Words files;
  std::set<std::string> seen;
  for (const std::string& pattern : patterns) {
    for (const std::string& match : matches_of(pattern, label)) {
      if (as_utf8(match) != match) {
        throw InputError("{}: the name {} is not in UTF-8, so it cannot be recorded; rename it",
                         label, printable(match));
      }
      if (const std::string file = tidied(match); seen.insert(file).second) files.push_back(file);
      if (files.size() > max_runs) {
        throw InputError("{}: there are more than {} files, which is the limit on runs", label,
                         max_runs);
      }
    }
  }
  return files;
}

std::string as_pattern(std::string_view path) {
  std::string pattern;
  for (std::size_t at = 0; at < path.size(); ++at) {
    if (is_wildcard(path, at) || path[at] == '\\') pattern += '\\';
    pattern += path[at];
  }
  return pattern;
}

Words anchor_patterns(Words patterns, const fs::path& config) {
  // A path names its problem in published results, so it is relative wherever that is simple.
  const fs::path near = config.lexically_proximate(fs::current_path());
  const fs::path folder = (*near.begin() == ".." ? config : near).parent_path();
  for (std::string& pattern : patterns) {
    if (!pattern.starts_with("~/")) pattern = fs::path(as_pattern(folder.native())) / pattern;
  }
  return patterns;
}

}  // namespace boardbench::plan
