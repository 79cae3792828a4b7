// For the files of this folder that read and write JSON.
#pragma once

#include <nlohmann/json.hpp>

#include "core/row.hpp"

namespace boardbench::store {

using Json = nlohmann::ordered_json;

inline std::string dump(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

inline Json to_json(const Cell& cell) {
  const auto convert = []<typename Held>(const Held& held) -> Json {
    if constexpr (!std::is_same_v<Held, std::monostate>) return held;
    return nullptr;
  };
  return cell.empty() ? nullptr : std::visit(convert, cell.value);
}

inline Cell to_cell(const Json& json) {
  if (json.is_number_unsigned()) return json.get<std::uint64_t>();
  if (json.is_number_integer()) return json.get<std::int64_t>();
  if (json.is_number()) return json.get<double>();
  return json.is_null() ? Cell() : json.get<std::string>();
}

}  // namespace boardbench::store
