// OpenCL cannot take a command back. So the driver is given only a window of them at a time, and
// the rest are held here, where a stop can drop them.
#include "exec/opencl/module/queue.hpp"

#include <deque>
#include <functional>
#include <map>
#include <utility>

namespace boardbench::exec::opencl {
namespace {

constexpr std::size_t window = 32;

struct DriverBuffer final : Buffer {
  DriverBuffer(const cl::Context& context, std::size_t bytes)
      : memory(context, CL_MEM_READ_WRITE, bytes) {}

  cl::Buffer memory;
};

const cl::Buffer& native(const Buffer& buffer) {
  return static_cast<const DriverBuffer&>(buffer).memory;
}

/// An argument that keeps its buffer alive.
using HeldArgument = std::variant<cl::Buffer, std::uint32_t, std::uint64_t>;

HeldArgument hold(const Buffer* buffer) {
  return buffer == nullptr ? cl::Buffer() : native(*buffer);
}
HeldArgument hold(auto number) { return number; }

class DriverQueue final : public Queue {
 public:
  DriverQueue(const cl::Context& context, cl::Program program)
      : context_(context), queue_(context) {
    std::vector<cl::Kernel> kernels;  // A kernel holds its arguments, so each queue has its own.
    program.createKernels(&kernels);
    for (cl::Kernel& kernel : kernels) kernels_[kernel.getInfo<CL_KERNEL_FUNCTION_NAME>()] = kernel;
  }

  /// The driver may still be reading the bytes of a write.
  ~DriverQueue() override { clFinish(queue_()); }

  std::unique_ptr<Buffer> allocate(std::size_t bytes) override {
    return explained([&] { return std::make_unique<DriverBuffer>(context_, bytes); });
  }

  void clear(const Buffer& buffer, std::size_t bytes) override {
    add([this, memory = native(buffer), bytes](cl::Event* done) {
      queue_.enqueueFillBuffer(memory, cl_uint{0}, 0, bytes, nullptr, done);
    });
  }

  void write(const Buffer& buffer, std::span<const std::byte> bytes) override {
    add([this, memory = native(buffer),
         copy = std::vector(bytes.begin(), bytes.end())](cl::Event* done) {
      queue_.enqueueWriteBuffer(memory, false, 0, copy.size(), copy.data(), nullptr, done);
    });
  }

  void launch(const std::string& name, std::size_t groups, std::size_t group_size,
              std::span<const Argument> arguments) override {
    std::vector<HeldArgument> held;
    for (const Argument& argument : arguments) {
      held.push_back(std::visit([](auto value) { return hold(value); }, argument));
    }
    add([this, &kernel = kernels_.at(name), groups, group_size, held](cl::Event* done) {
      for (cl_uint index = 0; index < held.size(); ++index) {
        std::visit([&](const auto& value) { kernel.setArg(index, value); }, held[index]);
      }
      queue_.enqueueNDRangeKernel(kernel, {}, groups * group_size, group_size, nullptr, done);
    });
  }

  bool read(const Buffer& buffer, std::span<std::byte> bytes,
            const std::stop_token& stop) override {
    return explained([&] {
      while (sent_.size() < commands_.size() && !stop.stop_requested()) move_window();
      commands_.resize(sent_.size());
      if (stop.stop_requested()) return false;
      // Unlike the queue, the events tell of a launch that failed on the way.
      queue_.enqueueReadBuffer(native(buffer), true, 0, bytes.size(), bytes.data(), &sent_);
      forget(sent_.size());
      return true;
    });
  }

 private:
  /// Hands itself to the driver. It owns whatever the driver will read.
  using Command = std::function<void(cl::Event* done)>;

  void add(Command command) {
    commands_.push_back(std::move(command));
    explained([&] { fill_window(); });
  }

  void fill_window() {
    while (sent_.size() < std::min(commands_.size(), window)) {
      cl::Event done;
      commands_[sent_.size()](&done);
      sent_.push_back(done);
    }
    queue_.flush();
  }

  /// Waits for half of the window, so the device still has the other half to do.
  void move_window() {
    cl::WaitForEvents({sent_.begin(), sent_.begin() + window / 2});
    forget(window / 2);
    fill_window();
  }

  void forget(std::size_t finished) {
    sent_.erase(sent_.begin(), sent_.begin() + finished);
    commands_.erase(commands_.begin(), commands_.begin() + finished);
  }

  cl::Context context_;
  cl::CommandQueue queue_;
  std::map<std::string, cl::Kernel> kernels_;
  std::deque<Command> commands_;  ///< All that are not known to have finished.
  std::vector<cl::Event> sent_;   ///< For the first commands, which the driver has.
};

}  // namespace

std::unique_ptr<Queue> open_queue(const cl::Context& context, const cl::Program& program) {
  return std::make_unique<DriverQueue>(context, program);
}

}  // namespace boardbench::exec::opencl
