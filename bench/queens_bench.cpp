// A whole count on one thread, by every kernel on every instruction set.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include "check.hpp"
#include "workloads/queens/kernels/answer.hpp"
#include "workloads/queens/kernels/problem.hpp"

namespace boardbench::queens {
namespace {

void count(benchmark::State& state, const Kernel* kernel, Isa isa) {
  const int size = static_cast<int>(state.range());
  const Problem problem{size, kernel, default_split_depth(*kernel, size)};
  Tally sum;
  while (state.KeepRunning()) {
    const auto tasks = split(problem);
    const auto worker = tasks->make_worker(isa);
    sum = {};
    for (std::uint64_t task = 0; task < tasks->size(); ++task) sum += worker->run(task, {}).value();
  }
  state.counters["solutions/s"] = {static_cast<double>(read_answer(problem, sum).solutions),
                                   benchmark::Counter::kIsIterationInvariantRate};
  bench::check_answer(state, !find_fault(problem, sum));
}

const bool registered = [] {
  for (const Kernel& kernel : kernels()) {
    for (const Isa isa : available_isas()) {
      if (!kernel.vectorised && isa != scalar_isa()) continue;
      const std::string name = fmt::format("queens/{}/{}", kernel.name, isa.name);
      auto* const benchmark = benchmark::RegisterBenchmark(name.c_str(), count, &kernel, isa);
      benchmark->Unit(benchmark::kMillisecond)->Arg(12);
      if (kernel.vectorised) benchmark->Arg(15);
    }
  }
  return true;
}();

}  // namespace
}  // namespace boardbench::queens
