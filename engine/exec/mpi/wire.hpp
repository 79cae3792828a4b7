// Values to bytes and back, for ranks that run the same build on the same kind of processor.
#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "exec/threads/driver.hpp"

namespace boardbench::exec {

/// Gives `visit` the fields of a batch, which is no plain struct.
void visit_fields(auto& batch, const auto& visit) {
  visit(batch.tasks, batch.tally, batch.worker, batch.start_s, batch.end_s, batch.busy_s,
        batch.longest_s);
}

template <typename Value>
void put(std::string& bytes, const Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (std::is_same_v<Value, Batch>) {
    visit_fields(value, [&](const auto&... fields) { (put(bytes, fields), ...); });
  } else {
    put(bytes, std::uint64_t{value.size()});
    if constexpr (std::is_same_v<Value, std::string>) {
      bytes += value;
    } else {
      for (const auto& item : value) put(bytes, item);
    }
  }
}

/// Takes plain structs, strings, batches, and vectors of those.
template <typename... Values>
std::string pack(const Values&... values) {
  std::string bytes;
  (put(bytes, values), ...);
  return bytes;
}

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}

  /// Reads the next values, which must have the types that they were packed with.
  template <typename... Values>
  void into(Values&... values) {
    (get(values), ...);
  }

  template <typename Value>
  Value next() {
    Value value{};
    get(value);
    return value;
  }

 private:
  template <typename Value>
  void get(Value& value) {
    if constexpr (std::is_trivially_copyable_v<Value>) {
      const std::string_view bytes = take(sizeof value);
      std::memcpy(&value, bytes.data(), bytes.size());
    } else if constexpr (std::is_same_v<Value, std::string>) {
      value = take(next<std::uint64_t>());
    } else if constexpr (std::is_same_v<Value, Batch>) {
      visit_fields(value, [this](auto&... fields) { this->into(fields...); });
    } else {
      value.resize(next<std::uint64_t>());
      for (auto& item : value) get(item);
    }
  }

  std::string_view take(std::size_t length) {
    if (length > rest_.size()) throw std::runtime_error("a message from another rank is cut short");
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(length);
    return taken;
  }

  std::string_view rest_;
};

}  // namespace boardbench::exec
