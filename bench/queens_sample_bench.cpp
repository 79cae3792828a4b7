// What a whole count by `parity` or `join` would cost on one thread, from a sample of its tasks.
#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ctime>
#include <numeric>
#include <vector>

#include "check.hpp"
#include "core/random.hpp"
#include "workloads/queens/kernels/problem.hpp"
#include "workloads/queens/kernels/published.hpp"
#include "workloads/queens/kernels/slots.hpp"

namespace boardbench::queens {
namespace {

/// With one sample from each stretch, the scatter is judged by the differences between neighbours.
double standard_error_of_sum(const std::vector<double>& samples) {
  double squares = 0;
  for (std::size_t index = 1; index < samples.size(); ++index) {
    squares += std::pow(samples[index] - samples[index - 1], 2);
  }
  const auto count = static_cast<double>(samples.size());
  return std::sqrt(squares / 2 * count / (count - 1));
}

/// Runs one seeded task from each of as many equal stretches of the list as it has iterations.
void sample(benchmark::State& state, const char* name, int size) {
  const Kernel& kernel = *std::ranges::find(kernels(), name, &Kernel::name);
  const auto tasks = split({.size = size, .kernel = &kernel});
  const auto worker = tasks->make_worker(best_isa());
  const auto samples = static_cast<std::uint64_t>(state.max_iterations);
  Random random(size);
  std::vector<double> seconds;
  double solutions = 0;
  while (state.KeepRunning()) {
    const std::uint64_t begin = tasks->size() * seconds.size() / samples;
    const std::uint64_t end = tasks->size() * (seconds.size() + 1) / samples;
    const std::uint64_t task = begin + random.below(static_cast<std::uint32_t>(end - begin));
    const std::clock_t start = std::clock();
    solutions += static_cast<double>(worker->run(task, {}).value()[total_slot]);
    seconds.push_back(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }

  const double stretch = static_cast<double>(tasks->size()) / static_cast<double>(samples);
  const double sum = std::reduce(seconds.begin(), seconds.end());
  state.counters["hours"] = sum * stretch / 3600;
  state.counters["relative_error"] = standard_error_of_sum(seconds) / sum;
  state.counters["longest_s"] = std::ranges::max(seconds);
  // A sample can only show that the count is of the right order.
  if (const auto total = published_total(size)) {
    const double ratio = solutions * stretch / static_cast<double>(*total);
    bench::check_answer(state, std::abs(std::log(ratio)) < std::log(5));
  }
}

const bool registered = [] {
  const auto add = [](const char* kernel, std::array<int, 7> samples) {
    for (int size = 22; const int tasks : samples) {
      const std::string name = fmt::format("{}/sample/{}", kernel, size);
      benchmark::RegisterBenchmark(name.c_str(), sample, kernel, size)
          ->Iterations(tasks)
          ->Unit(benchmark::kMillisecond);
      ++size;
    }
  };
  add("parity", {60, 50, 30, 30, 24, 20, 16});
  add("join", {600, 600, 200, 80, 40, 12, 12});
  return true;
}();

}  // namespace
}  // namespace boardbench::queens
