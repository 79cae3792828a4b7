// What it costs to run another program's tasks under the engine, beside the same tasks split among
// plain processes that read them from a file.
#include <fmt/os.h>

#include <csignal>
#include <deque>
#include <filesystem>

#include "check.hpp"
#include "exec/threads/accumulator.hpp"
#include "exec/threads/driver.hpp"
#include "workloads/search/tasks.hpp"

namespace boardbench::bench {
namespace {

programs::CommandLine program_for(const benchmark::State& state) {
  return {{EVEN_TASKS, std::to_string(state.range(0)), std::to_string(state.range(1))}};
}

void under_engine(benchmark::State& state) {
  std::signal(SIGPIPE, SIG_IGN);
  const std::int64_t count = state.range(0);
  const auto tasks = search::make_tasks(
      {program_for(state)}, search::read_declaration(fmt::format("tasks={} numbers=sum", count)));
  const exec::Team team{.threads = static_cast<int>(state.range(2)),
                        .isa = scalar_isa(),
                        .scheduler = exec::Scheduler::steal,
                        .pin = true};
  for ([[maybe_unused]] auto iteration : state) {
    exec::TaskQueue queue(exec::spread({{0, tasks->size()}}, *tasks, team.grain_for(*tasks)));
    exec::Accumulator sum;
    exec::drive(*tasks, team, queue, [&](const exec::Batch& batch) { sum.add(batch); }, {});
    check_answer(state, sum.sum().tally.value(0) == count * (count - 1) / 2);
  }
  state.SetItemsProcessed(state.iterations() * count);
}

void plain_processes(benchmark::State& state) {
  const std::int64_t count = state.range(0);
  const std::int64_t shares = state.range(2);
  std::vector<std::string> inputs;
  for (std::int64_t share = 0; share < shares; ++share) {
    const auto name = fmt::format("search_bench_{}_{}", getpid(), share);
    auto file =
        fmt::output_file(inputs.emplace_back(std::filesystem::temp_directory_path() / name));
    for (std::int64_t task = share; task < count; task += shares) file.print("{}\n", task);
  }
  for ([[maybe_unused]] auto iteration : state) {
    std::deque<programs::Process> processes;
    for (const std::string& input : inputs) {
      processes.emplace_back(program_for(state),
                             programs::Streams{.input = input, .discards_output = true});
    }
    for (auto& process : processes) check_answer(state, exit_status_of(process.wait()) == 0);
  }
  for (const std::string& input : inputs) std::filesystem::remove(input);
  state.SetItemsProcessed(state.iterations() * count);
}

void cases(benchmark::internal::Benchmark* benchmark) {
  constexpr std::int64_t steps_in_a_millisecond = 750'000;
  benchmark->ArgNames({"tasks", "steps", "threads"})
      ->Args({10'000'000, 0, 1})
      ->Args({10'000'000, 0, 2})
      ->Args({2'000, steps_in_a_millisecond, 2})
      ->Unit(benchmark::kMillisecond)
      ->Iterations(1)
      ->UseRealTime();
}

BENCHMARK(under_engine)->Apply(cases);
BENCHMARK(plain_processes)->Apply(cases);

}  // namespace
}  // namespace boardbench::bench
