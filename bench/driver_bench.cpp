// What the driver itself costs: for a task that does nothing, and for a whole run of one such task.
#include "check.hpp"
#include "exec/threads/accumulator.hpp"
#include "exec/threads/driver.hpp"
#include "exec/threads/function_tasks.hpp"

namespace boardbench::bench {
namespace {

void empty_tasks(benchmark::State& state) {
  const auto count = static_cast<std::uint64_t>(state.range(0));
  const exec::Team team{static_cast<int>(state.range(1)), scalar_isa(),
                        static_cast<exec::Scheduler>(state.range(2))};
  state.SetLabel(std::string(exec::scheduler_names[state.range(2)]));
  const exec::FunctionTasks tasks(count, [](Isa) {
    return [](std::uint64_t task, const std::stop_token&) { return Tally{{task}}; };
  });
  for ([[maybe_unused]] auto iteration : state) {
    exec::TaskQueue queue({{0, count}});
    exec::Accumulator sum;
    exec::drive(tasks, team, queue, [&](const exec::Batch& batch) { sum.add(batch); }, {});
    check_answer(state, sum.sum().tally[0] == count * (count - 1) / 2);
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

BENCHMARK(empty_tasks)
    ->ArgsProduct({{1, 4096, 1 << 20}, {1, 2, 8}, {0, 1, 2}})
    ->ArgNames({"tasks", "threads", "scheduler"})
    ->MeasureProcessCPUTime()
    ->UseRealTime();

}  // namespace
}  // namespace boardbench::bench
