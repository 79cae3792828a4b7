#pragma once

#include <map>
#include <string>

namespace boardbench {

struct BuildInfo {
  std::string version;
  std::string commit;  ///< With `-dirty` if files were changed; `unknown` outside git.
  std::string type;
  std::string compiler;
  std::string flags;
  std::map<std::string, std::string> libraries;
  bool optimised = false;
};

const BuildInfo& build_info();

inline std::string release() { return build_info().version + " (" + build_info().commit + ")"; }

}  // namespace boardbench
