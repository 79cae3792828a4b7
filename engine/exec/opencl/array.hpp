#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "exec/opencl/runtime.hpp"

namespace boardbench::exec::opencl {

/// An array on a device, which grows on demand up to a limit. A `uint` can index all of it.
template <typename T>
class Array {
 public:
  Array(Queue& queue, std::uint64_t most_bytes)
      : queue_(queue), limit_(std::min(most_bytes / sizeof(T), std::uint64_t{1} << 31)) {}

  /// The most elements that it may hold.
  [[nodiscard]] std::uint64_t limit() const { return limit_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] std::uint32_t capacity() const { return static_cast<std::uint32_t>(capacity_); }
  [[nodiscard]] const Buffer* buffer() const { return buffer_.get(); }

  /// Discards the contents, and makes room for this many elements, or as many as the limit allows.
  void reserve(std::uint64_t size) {
    const std::uint64_t capacity = std::min(std::bit_ceil(size), limit_);
    if (capacity <= capacity_) return;
    buffer_.reset();  // The device need not hold both.
    buffer_ = queue_.allocate(capacity * sizeof(T));
    capacity_ = capacity;
  }

  // Each of these three discards the contents, or returns false if the size is over the limit.

  [[nodiscard]] bool resize(std::uint64_t size) {
    if (size > limit_) return false;
    reserve(size);
    size_ = size;
    return true;
  }

  [[nodiscard]] bool assign_zeros(std::uint64_t size) {
    if (!resize(size)) return false;
    clear_first(size);
    return true;
  }

  [[nodiscard]] bool assign(std::span<const T> values) {
    if (!resize(values.size())) return false;
    if (size_ > 0) queue_.write(*buffer_, std::as_bytes(values));
    return true;
  }

  void clear_first(std::uint64_t count) {
    if (count > 0) queue_.clear(*buffer_, count * sizeof(T));
  }

  /// Waits for the device. Nothing means a stop. The array must not be empty.
  [[nodiscard]] std::optional<std::vector<T>> read(const std::stop_token& stop) const {
    std::vector<T> values(size_);
    if (!queue_.read(*buffer_, std::as_writable_bytes(std::span(values)), stop)) return {};
    return values;
  }

 private:
  Queue& queue_;
  std::uint64_t limit_;
  std::uint64_t capacity_ = 0;
  std::uint64_t size_ = 0;
  std::unique_ptr<Buffer> buffer_;
};

}  // namespace boardbench::exec::opencl
