// What a whole count by `join` would cost on one thread, from a sample of its tasks.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "check.hpp"
#include "core/random.hpp"
#include "workloads/queens/kernels/problem.hpp"
#include "workloads/queens/kernels/published.hpp"
#include "workloads/queens/kernels/slots.hpp"

namespace boardbench::queens {
namespace {

/// Past the published totals, the ratio from one size to the next is taken to keep its growth.
double expected_total(int size) {
  if (const auto total = published_total(size)) return static_cast<double>(*total);
  const double ratio = expected_total(size - 1) / expected_total(size - 2);
  const double earlier_ratio = expected_total(size - 2) / expected_total(size - 3);
  return expected_total(size - 1) * (2 * ratio - earlier_ratio);
}

/// Runs one seeded task from each of as many equal stretches of the list as it has iterations.
/// Scaling by solutions varies much less from sample to sample than scaling by tasks.
void sample(benchmark::State& state, int size) {
  const Kernel& join = *std::ranges::find(kernels(), "join", &Kernel::name);
  const auto tasks = split({.size = size, .kernel = &join});
  const auto worker = tasks->make_worker(best_isa());
  const auto stretch = static_cast<std::uint32_t>(tasks->size() / state.max_iterations);
  Random random(size);
  double solutions = 0;
  double seconds = 0;
  double longest = 0;
  for (std::uint64_t begin = 0; state.KeepRunning(); begin += stretch) {
    const auto start = std::chrono::steady_clock::now();
    solutions +=
        static_cast<double>(worker->run(begin + random.below(stretch), {}).value()[total_slot]);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    seconds += taken.count();
    longest = std::max(longest, taken.count());
  }
  const double share_of_total = solutions / expected_total(size);
  state.counters["hours_by_solutions"] = seconds / share_of_total / 3600;
  state.counters["hours_by_tasks"] = seconds * stretch / 3600;
  state.counters["longest_s"] = longest;
  // A sample can only show that the count is of the right order.
  bench::check_answer(state, std::abs(std::log(share_of_total * stretch)) < std::log(3));
}

const bool registered = [] {
  constexpr std::array samples{200, 300, 80, 40, 16, 12, 12};
  for (int size = 22; const int tasks : samples) {
    benchmark::RegisterBenchmark(fmt::format("join/sample/{}", size).c_str(), sample, size)
        ->Iterations(tasks)
        ->Unit(benchmark::kMillisecond);
    ++size;
  }
  return true;
}();

}  // namespace
}  // namespace boardbench::queens
