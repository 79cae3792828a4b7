#include "core/system/installed.hpp"

namespace boardbench {

namespace fs = std::filesystem;

std::optional<fs::path> find_installed(std::string_view name) {
  const fs::path home = fs::read_symlink("/proc/self/exe").parent_path();
  for (const fs::path& folder : {home, home / BOARDBENCH_MODULE_FOLDER}) {
    if (fs::path file = folder / name; fs::exists(file)) return file;
  }
  return std::nullopt;
}

}  // namespace boardbench
