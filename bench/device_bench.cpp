// `join` on each OpenCL device: what preparing it costs, the time of each kernel on a sample of one
// board's tasks, and how well the host keeps it fed in a whole count.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>
#include <vector>

#include "check.hpp"
#include "exec/opencl/devices.hpp"
#include "exec/threads/driver.hpp"
#include "exec/threads/topology.hpp"
#include "opencl_probe.hpp"
#include "workloads/queens/kernels/published.hpp"
#include "workloads/queens/kernels/slots.hpp"
#include "workloads/queens/opencl/device.hpp"
#include "workloads/queens/opencl/tasks.hpp"

namespace boardbench::queens::opencl {
namespace {

using exec::opencl::DeviceInfo;
using exec::opencl::runtime;

Problem problem_of(std::int64_t size) {
  return {.size = static_cast<int>(size),
          .kernel = &*std::ranges::find(kernels(), "join", &Kernel::name)};
}

void add_seconds(benchmark::State& state, const bench::DeviceUse& use) {
  for (const auto& [name, seconds] : use.commands) {
    state.counters[name] = {state.counters[name] + seconds, benchmark::Counter::kAvgIterations};
  }
}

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

/// A wider key than the least is there for comparison.
void count_sample(benchmark::State& state, const DeviceInfo& device) {
  const Problem problem = problem_of(state.range(0));
  Setup setup = prepare(runtime(), device, problem.size);
  setup.key_bits += static_cast<int>(state.range(1));
  const Isa isa = best_isa();
  const auto list = split(setup, problem);
  const auto worker = list->make_worker(isa);
  const std::vector<std::uint64_t> tasks = sample(*list, problem.size, device);

  Tally sum;
  while (state.KeepRunning()) {
    add_seconds(state, bench::watch_device([&] { sum = count(*worker, tasks); }));
  }
  state.counters["of_board"] =
      static_cast<double>(tasks.size()) / static_cast<double>(list->size());
  state.SetLabel(device.name);
  bench::check_answer(state, sum == count(*queens::split(problem)->make_worker(isa), tasks));
}

/// A processor is described to the engine as an H100, and so is given the batches of one.
DeviceInfo as_gpu(DeviceInfo device) {
  if (device.kind != DeviceInfo::Kind::cpu) return device;
  device.kind = DeviceInfo::Kind::gpu;
  device.compute_units = 132;
  device.vendor = 0x10de;
  return device;
}

std::uint64_t count_all(const TaskList& list, exec::Scheduler scheduler) {
  const exec::Team team{1, best_isa(), scheduler};
  exec::TaskQueue queue(exec::spread({{0, list.size()}}, list, team.grain_for(list)));
  std::uint64_t sum = 0;
  const auto add = [&](const exec::Batch& batch) { sum += batch.tally[total_slot]; };
  exec::drive(list, team, queue, add, {});
  return sum;
}

int batches_in(const bench::DeviceUse& use) {
  int batches = 0;
  bool is_listed = false;
  for (const auto& [name, seconds] : use.commands) {
    if (name == "list_halves") is_listed = true;
    if (name == "match_tiles" && std::exchange(is_listed, false)) ++batches;
  }
  return batches;
}

/// Like a run's time, the idle time includes making the list of tasks.
void feed(benchmark::State& state, const DeviceInfo& device) {
  const Problem problem = problem_of(state.range(0));
  const Setup setup = prepare(runtime(), as_gpu(device), problem.size);
  exec::topology();
  std::unique_ptr<TaskList> list;
  std::uint64_t solutions = 0;
  bench::DeviceUse use;
  while (state.KeepRunning()) {
    use = bench::watch_device([&] {
      list = split(setup, problem);
      solutions = count_all(*list, static_cast<exec::Scheduler>(state.range(1)));
    });
  }
  add_seconds(state, use);
  state.counters["batches"] = batches_in(use);
  state.counters["waits"] = use.waits;
  state.counters["idle"] = use.idle_s;
  state.SetLabel(std::string(exec::scheduler_names.at(state.range(1))));
  bench::check_answer(state, solutions == published_total(problem.size));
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
      add("feed", feed)
          ->ArgNames({"size", "scheduler"})
          ->ArgsProduct({{17, 19}, {0, 1, 2}})
          ->Iterations(1);
    }
  } catch (const std::runtime_error& error) {
    fmt::print(stderr, "{}\n", error.what());
  }
  return true;
}();

}  // namespace
}  // namespace boardbench::queens::opencl
