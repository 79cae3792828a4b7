#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>
#include <utility>

#include "exec/opencl/devices.hpp"

namespace boardbench::exec::opencl {

/// The real runtime, with faults on demand and an account of what is asked of it.
class FaultyRuntime final : public Runtime, public Program {
 public:
  std::string skipped_kernel;  ///< Its launches succeed, and do nothing.
  std::int64_t launches_until_lost = std::numeric_limits<std::int64_t>::max();
  std::int64_t reads_until_stop = 0;
  std::stop_source stopper;
  mutable int overflows = 0;  ///< So many launches of `make_room` are told that there is none.
  mutable std::atomic<std::int64_t> launches = 0;
  mutable std::atomic<std::int64_t> reads = 0;
  mutable std::atomic<std::int64_t> listings = 0;  ///< Launches of `cut_tiles`, which ends one.
  mutable std::atomic<std::size_t> largest_allocation = 0;

  [[nodiscard]] std::vector<DeviceInfo> devices() const override { return runtime().devices(); }

  const Program& build(const DeviceInfo& device, const std::string& source) override {
    program_ = &runtime().build(device, source);
    return *this;
  }

  [[nodiscard]] std::unique_ptr<Queue> make_queue() const override {
    return std::make_unique<FaultyQueue>(*this, program_->make_queue());
  }

 private:
  class FaultyQueue final : public Queue {
   public:
    FaultyQueue(const FaultyRuntime& faults, std::unique_ptr<Queue> real)
        : faults_(faults), real_(std::move(real)) {}

    std::unique_ptr<Buffer> allocate(std::size_t bytes) override {
      if (bytes > faults_.largest_allocation) faults_.largest_allocation = bytes;
      return real_->allocate(bytes);
    }
    void clear(const Buffer& buffer, std::size_t bytes) override { real_->clear(buffer, bytes); }
    void write(const Buffer& buffer, std::span<const std::byte> bytes) override {
      real_->write(buffer, bytes);
    }
    bool read(const Buffer& buffer, std::span<std::byte> bytes,
              const std::stop_token& stop) override {
      if (++faults_.reads == faults_.reads_until_stop) faults_.stopper.request_stop();
      return real_->read(buffer, bytes, stop);
    }
    void launch(const std::string& kernel, std::size_t groups, std::size_t group_size,
                std::span<const Argument> arguments) override {
      if (++faults_.launches > faults_.launches_until_lost) throw std::runtime_error("it was lost");
      if (kernel == "cut_tiles") ++faults_.listings;
      const bool is_full = kernel == "make_room" && faults_.overflows-- > 0;
      std::vector<Argument> given;
      for (const Argument& argument : arguments) {
        given.push_back(is_full && given.size() == 4 ? Argument(0U) : argument);  // `capacity`
      }
      if (kernel != faults_.skipped_kernel) real_->launch(kernel, groups, group_size, given);
    }

   private:
    const FaultyRuntime& faults_;
    std::unique_ptr<Queue> real_;
  };

  const Program* program_ = nullptr;
};

}  // namespace boardbench::exec::opencl
