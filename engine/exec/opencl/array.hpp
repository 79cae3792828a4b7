#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <memory>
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
  [[nodiscard]] const Buffer* buffer() const { return buffer_.get(); }

  // Each of these three discards the contents, or returns false if the size is over the limit.

  [[nodiscard]] bool resize(std::uint64_t size) {
    if (size > limit_) return false;
    size_ = size;
    if (size <= capacity_) return true;
    buffer_.reset();  // The device need not hold both.
    capacity_ = std::min(std::bit_ceil(size), limit_);
    buffer_ = queue_.allocate(capacity_ * sizeof(T));
    return true;
  }

  [[nodiscard]] bool assign_zeros(std::uint64_t size) {
    if (!resize(size)) return false;
    if (size > 0) queue_.clear(*buffer_, size * sizeof(T));
    return true;
  }

  [[nodiscard]] bool assign(std::span<const T> values) {
    if (!resize(values.size())) return false;
    if (size_ > 0) queue_.write(*buffer_, std::as_bytes(values));
    return true;
  }

  [[nodiscard]] std::vector<T> read() const {
    std::vector<T> values(size_);
    if (size_ > 0) queue_.read(*buffer_, std::as_writable_bytes(std::span(values)));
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
