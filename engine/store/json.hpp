// For the files of this folder that read and write JSON.
#pragma once

#include <nlohmann/json.hpp>

namespace boardbench::store {

using Json = nlohmann::ordered_json;

inline std::string dump(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace boardbench::store
