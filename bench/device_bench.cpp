// `join` on each OpenCL device: what preparing it costs, and the time of each kernel on a sample of
// one board's tasks. A wider key than the least is there for comparison.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <map>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "check.hpp"
#include "exec/opencl/devices.hpp"
#include "workloads/queens/opencl/device.hpp"
#include "workloads/queens/opencl/tasks.hpp"

namespace boardbench::queens::opencl {
namespace {

using exec::opencl::Argument;
using exec::opencl::Buffer;
using exec::opencl::DeviceInfo;
using exec::opencl::Program;
using exec::opencl::Queue;
using exec::opencl::runtime;

/// Adds up the seconds that each kernel's launches take.
class TimedQueue final : public Queue {
 public:
  TimedQueue(std::unique_ptr<Queue> real, std::map<std::string, double>& seconds)
      : real_(std::move(real)), seconds_(seconds) {}

  std::unique_ptr<Buffer> allocate(std::size_t bytes) override { return real_->allocate(bytes); }
  void clear(const Buffer& buffer, std::size_t bytes) override { real_->clear(buffer, bytes); }
  void write(const Buffer& buffer, std::span<const std::byte> bytes) override {
    real_->write(buffer, bytes);
  }
  void read(const Buffer& buffer, std::span<std::byte> bytes) override {
    real_->read(buffer, bytes);
  }
  void launch(const std::string& kernel, std::size_t groups, std::size_t group_size,
              std::span<const Argument> arguments) override {
    const auto start = std::chrono::steady_clock::now();
    real_->launch(kernel, groups, group_size, arguments);
    seconds_[kernel] +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

 private:
  std::unique_ptr<Queue> real_;
  std::map<std::string, double>& seconds_;
};

struct TimedProgram final : Program {
  explicit TimedProgram(const Program& program) : real(program) {}

  [[nodiscard]] std::unique_ptr<Queue> make_queue() const override {
    return std::make_unique<TimedQueue>(real.make_queue(), seconds);
  }

  const Program& real;
  mutable std::map<std::string, double> seconds;
};

/// Stretches of neighbouring tasks, as a count meets them, from all over the list. A GPU gets about
/// as much work at every size as in the whole of size 19, and any other device a sliver of that.
std::vector<std::uint64_t> sample(const TaskList& list, int size, const DeviceInfo& device) {
  constexpr std::uint64_t stretches = 8;
  const int bits = (device.kind == DeviceInfo::Kind::gpu ? 12 : 4) - 3 * (size - 19) / 2;
  const std::uint64_t length =
      std::min(std::uint64_t{1} << std::max(bits, 0), list.size() / stretches);
  std::vector<std::uint64_t> tasks(stretches * length);
  for (std::uint64_t stretch = 0; stretch < stretches; ++stretch) {
    const std::span part = std::span(tasks).subspan(stretch * length, length);
    std::iota(part.begin(), part.end(), ((2 * stretch + 1) * list.size() / stretches - length) / 2);
  }
  return tasks;
}

Tally count(Worker& worker, std::span<const std::uint64_t> tasks) {
  Tally sum;
  worker.expect(tasks);
  for (const std::uint64_t task : tasks) sum += worker.run(task, {}).value();
  return sum;
}

/// The kernels are compiled by the first iteration, or come from the driver's cache.
void prepare_device(benchmark::State& state, const DeviceInfo& device) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(prepare(runtime(), device, 21));
}

void count_sample(benchmark::State& state, const DeviceInfo& device) {
  const Problem problem{.size = static_cast<int>(state.range(0)),
                        .kernel = &*std::ranges::find(kernels(), "join", &Kernel::name)};
  Setup setup = prepare(runtime(), device, problem.size);
  const TimedProgram timed(*setup.program);
  setup.program = &timed;
  setup.key_bits += static_cast<int>(state.range(1));
  const Isa isa = best_isa();
  const auto list = split(setup, problem);
  const auto worker = list->make_worker(isa);
  const std::vector<std::uint64_t> tasks = sample(*list, problem.size, device);

  Tally sum;
  while (state.KeepRunning()) sum = count(*worker, tasks);
  for (const auto& [kernel, seconds] : timed.seconds) {
    state.counters[kernel] = {seconds, benchmark::Counter::kAvgIterations};
  }
  state.counters["of_board"] =
      static_cast<double>(tasks.size()) / static_cast<double>(list->size());
  state.SetLabel(device.name);
  bench::check_answer(state, sum == count(*queens::split(problem)->make_worker(isa), tasks));
}

const bool registered = []() {
  try {
    for (const DeviceInfo& device : runtime().devices()) {
      const auto add = [&](std::string_view name, auto function) {
        const std::string full_name = fmt::format("opencl:{}/{}", device.number, name);
        return benchmark::RegisterBenchmark(full_name.c_str(), function, device)
            ->UseRealTime()
            ->Unit(benchmark::kMillisecond);
      };
      add("prepare", prepare_device)->Iterations(1);
      add("join", count_sample)
          ->ArgNames({"size", "wider"})
          ->ArgsProduct({{18, 20, 21, 22, 24}, {0, 2}});
    }
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "{}\n", error.what());
  }
  return true;
}();

}  // namespace
}  // namespace boardbench::queens::opencl
