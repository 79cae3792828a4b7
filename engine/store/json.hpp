// For the files of this folder that read and write JSON.
#pragma once

#include <nlohmann/json.hpp>

#include "core/fingerprint.hpp"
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

inline Json witnesses_json(const Witnesses& witnesses) {
  Json array = Json::array();
  for (const Witness& witness : witnesses) {
    array.push_back({{"task", witness.task},
                     {"bound", witness.bound ? Json(*witness.bound) : Json()},
                     {"answer", witness.answer},
                     {"blank", witness.is_blank},
                     {"seconds", witness.seconds},
                     {"priority", witness.priority}});
  }
  return array;
}

inline Witnesses to_witnesses(const Json& array) {
  Witnesses witnesses;
  for (const Json& json : array) {
    const Json& bound = json.at("bound");
    witnesses.push_back(
        {json.at("task"), bound.is_null() ? std::nullopt : std::optional(bound.get<std::int64_t>()),
         json.at("answer"), json.at("blank"), json.at("seconds"), json.at("priority")});
  }
  return witnesses;
}

}  // namespace boardbench::store
