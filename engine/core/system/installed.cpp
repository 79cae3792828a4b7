#include "core/system/installed.hpp"

#include <array>

#include "core/error.hpp"

namespace boardbench {
namespace {

namespace fs = std::filesystem;

std::array<fs::path, 2> module_folders() {
  const fs::path home = fs::read_symlink("/proc/self/exe").parent_path();
  return {home, (home / BOARDBENCH_MODULE_FOLDER).lexically_normal()};
}

}  // namespace

std::optional<fs::path> find_installed(std::string_view name) {
  for (const fs::path& folder : module_folders()) {
    if (fs::path file = folder / name; fs::exists(file)) return file;
  }
  return std::nullopt;
}

fs::path require_installed(std::string_view name) {
  if (const auto file = find_installed(name)) return *file;
  const auto [home, library] = module_folders();
  throw InputError("{} is missing; copy it from the build folder to {} or {}", name, home.string(),
                   library.string());
}

}  // namespace boardbench
