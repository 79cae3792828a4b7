// What the program asks of OpenCL. A module implements it, and only that module links the OpenCL
// loader. Every failure is a std::runtime_error that names the cause.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <stop_token>
#include <string>
#include <utility>
#include <variant>
#include <vector>

namespace boardbench::exec::opencl {

struct DeviceInfo {
  /// From the least promising to the most.
  enum class Kind { cpu, accelerator, integrated_gpu, gpu };
  using Version = std::pair<int, int>;
  static constexpr Version least_version{1, 2};

  std::size_t number = 0;  ///< The K of `opencl:K`.
  std::string name;
  std::string driver;
  Kind kind = Kind::cpu;
  std::uint64_t compute_units = 1;
  std::uint64_t clock_mhz = 0;
  std::uint64_t memory = 0;  ///< In bytes, like `largest_buffer`.
  std::uint64_t largest_buffer = 0;
  std::uint32_t vendor = 0;         ///< Its maker's PCI number.
  Version version = least_version;  ///< Of OpenCL.
};

/// Memory on a device, which only the queue that allocated it may use.
class Buffer {
 public:
  virtual ~Buffer() = default;
};

using Argument = std::variant<const Buffer*, std::uint32_t, std::uint64_t>;

/// One thread's way to a device. Commands take effect in order, and only `read` waits for them.
/// What a command is given need not outlive the call.
class Queue {
 public:
  virtual ~Queue() = default;

  virtual std::unique_ptr<Buffer> allocate(std::size_t bytes) = 0;
  virtual void clear(const Buffer& buffer, std::size_t bytes) = 0;
  virtual void write(const Buffer& buffer, std::span<const std::byte> bytes) = 0;
  virtual void launch(const std::string& kernel, std::size_t groups, std::size_t group_size,
                      std::span<const Argument> arguments) = 0;
  /// False after a stop, which drops some of the earlier commands.
  virtual bool read(const Buffer& buffer, std::span<std::byte> bytes,
                    const std::stop_token& stop) = 0;
};

/// Kernels compiled for one device. It is shared by all threads and outlives its queues.
class Program {
 public:
  virtual ~Program() = default;

  [[nodiscard]] virtual std::unique_ptr<Queue> make_queue() const = 0;
};

class Runtime {
 public:
  virtual ~Runtime() = default;

  /// The devices of every installed driver, by number.
  [[nodiscard]] virtual std::vector<DeviceInfo> devices() const = 0;
  /// Compiles OpenCL C 1.2, once for each device and source. The program is never destroyed.
  virtual const Program& build(const DeviceInfo& device, const std::string& source) = 0;
};

}  // namespace boardbench::exec::opencl
