// Values to bytes and back, for ranks that run the same build on the same kind of processor.
#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "exec/threads/driver.hpp"

namespace boardbench::exec {

/// The type, const or not.
template <typename Given, typename Type>
concept Is = std::is_same_v<std::remove_const_t<Given>, Type>;

/// A struct that cannot be sent as its bytes has an overload of this.
auto fields_of(Is<Batch> auto& batch) {
  return std::tie(batch.tasks, batch.tally, batch.worker, batch.start_s, batch.end_s, batch.busy_s,
                  batch.longest_s);
}

auto fields_of(Is<Witness> auto& witness) {
  return std::tie(witness.task, witness.bound, witness.answer, witness.is_blank, witness.seconds,
                  witness.priority);
}

template <typename Value>
concept HasFields = requires(Value value) {
  fields_of(value);
};

template <typename Value>
void put(std::string& bytes, const Value& value) {
  if constexpr (std::is_trivially_copyable_v<Value>) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  } else if constexpr (HasFields<Value>) {
    std::apply([&](const auto&... fields) { (put(bytes, fields), ...); }, fields_of(value));
  } else {
    put(bytes, std::uint64_t{value.size()});
    if constexpr (std::is_same_v<Value, std::string>) {
      bytes += value;
    } else {
      for (const auto& item : value) put(bytes, item);
    }
  }
}

/// Takes plain structs, strings, structs that have `fields_of`, and vectors of those.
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
    } else if constexpr (HasFields<Value>) {
      std::apply([this](auto&... fields) { this->into(fields...); }, fields_of(value));
    } else if constexpr (std::is_same_v<Value, std::string>) {
      value = take(next<std::uint64_t>());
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
