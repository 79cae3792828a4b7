#include "sweep/plan/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "driver/driver.hpp"
#include "workloads/queens/kernels/problem.hpp"
#include "workloads/sudoku/search/search.hpp"

namespace boardbench::sweep {
namespace {

using enum Kind;

constexpr std::uint64_t max_seed = std::numeric_limits<std::int64_t>::max();
constexpr std::uint64_t max_steps = 1'000'000'000'000'000'000;
constexpr std::uint64_t million = 1'000'000;

template <typename Row>
std::vector<std::string> names_in(std::span<const Row> registry) {
  std::vector<std::string> found;
  for (const Row& row : registry) found.emplace_back(row.name);
  return found;
}

Option choice(std::string name, Scope scope, std::string help, std::string fallback,
              std::vector<std::string> choices) {
  Option option{std::move(name), scope, names, std::move(help), std::move(fallback)};
  option.names = std::move(choices);
  return option;
}

Option quantity(std::string name, Scope scope, std::string help, std::string fallback, double min,
                double max) {
  Option option{std::move(name), scope, real, std::move(help), std::move(fallback)};
  option.real_min = min;
  option.real_max = max;
  return option;
}

std::vector<Option> queens_options() {
  const Scope in = Scope::queens;
  return {
      {"size", in, numbers, "Board sizes", "8", 1, queens::max_size},
      choice("kernel", in, "Counting kernels", "simd", names_in(queens::kernels())),
      {"split-depth", in, numbers, "Queens that a task fixes (default: by kernel and size)", "", 1,
       million},
      {"distinct", in, flag, "Also count solutions up to rotation and reflection"},
  };
}

std::vector<Option> sudoku_options() {
  const Scope in = Scope::sudoku;
  std::vector<Option> rows{
      {"size", in, numbers, "Grid sizes, not prime (default: 9, or those in the puzzle files)", "",
       sudoku::min_size, sudoku::max_size},
      choice("strategy", in, "Local searches (default: climb, or tabu with givens)", "",
             names_in(sudoku::strategies())),
      {"restarts", in, number, "Restarts of each puzzle (default: 1000, or 1 with givens)", "", 1,
       max_restarts},
      {"seed", in, number, "Seed of all randomness (default: a fresh one, printed and recorded)",
       "", 0, max_seed},
      {"max-steps", in, number, "Steps before a restart gives up (default: by strategy and size)",
       "", 1, max_steps},
      {"rows", in, number, "Record only the first restarts (default: all)", "", 0, max_restarts},
      {"curves", in, number, "Recorded restarts that also get a curve", "100", 0, max_restarts},
      {"puzzles", in, paths, "Puzzle files to solve; - is standard input"},
      {"givens", in, numbers, "Generate puzzles with these percentages given", "", 0, 100},
      {"instances", in, number, "Puzzles to generate for each percentage", "20", 1, million},
      choice("policy", in, "When a stuck search makes a fresh attempt", "none",
             {sudoku::policy_names.begin(), sudoku::policy_names.end()}),
      {"policy-steps", in, number, "The policy's unit of steps (default: by strategy and size)", "",
       1, max_steps},
      {"race", in, flag, "Run one walker on each thread until the first solves"},
  };
  const sudoku::Parameters defaults;
  for (const sudoku::Parameter& parameter : sudoku::parameters()) {
    rows.push_back(quantity(
        std::string(parameter.name), in, fmt::format("{}: {}", parameter.strategy, parameter.help),
        fmt::to_string(defaults.*parameter.value), parameter.min, parameter.max));
  }
  return rows;
}

std::vector<Option> measure_options() {
  const Scope in = Scope::measure;
  std::vector<std::string> isas{"best", "all"};
  isas.insert(isas.end(), isa_names.begin(), isa_names.end());
  return {
      {"threads", in, counts, "Threads of each rank", "all", 1, driver::max_threads},
      {"ranks", in, counts, "How many of the launched MPI ranks take part", "all", 1, million},
      choice("isa", in, "Instruction sets", "best", isas),
      {"repeat", in, number, "Timed runs of each setting", "1", 1, max_runs},
      {"warmup", in, number, "Unrecorded runs before a setting's first", "0", 0, max_runs},
      quantity("time-limit", in, "Seconds after which a run is stopped (default: none)", "", 1e-6,
               1e9),
      {"pin", in, flag, "Pin each worker to one core"},
  };
}

std::vector<Option> record_options() {
  const Scope in = Scope::record;
  return {
      {"out", in, path, "The results folder"},
      {"resume", in, flag, "Do only what the results folder lacks"},
      {"shard", in, shard, "Run one of K fixed shares of every job, for `merge`"},
      {"quiet", in, flag, "Print only results and errors"},
  };
}

}  // namespace

std::span<const Option> options() {
  static const std::vector<Option> all = [] {
    std::vector<Option> rows;
    for (const auto& group :
         {queens_options(), sudoku_options(), measure_options(), record_options()}) {
      rows.insert(rows.end(), group.begin(), group.end());
    }
    return rows;
  }();
  return all;
}

const Option* find_option(std::string_view name, Workload workload) {
  const auto found = std::ranges::find_if(options(), [&](const Option& option) {
    return option.name == name && option.applies_to(workload);
  });
  return found == options().end() ? nullptr : &*found;
}

std::string allowed(const Option& option) {
  switch (option.kind) {
    case flag:
      return "true or false";
    case number:
      return fmt::format("a whole number from {} to {}", option.min, option.max);
    case real:
      return fmt::format("a number from {:g} to {:g}, with a point for decimals", option.real_min,
                         option.real_max);
    case numbers:
      return fmt::format("whole numbers from {} to {}", option.min, option.max);
    case counts:
      return fmt::format("all, or whole numbers from {} to {}", option.min, option.max);
    case names:
      return fmt::format("any of {}", fmt::join(option.names, ", "));
    case path:
      return "a path";
    case paths:
      return "one or more paths";
    case shard:
      return fmt::format("I/K, with K from 1 to {} and I from 0 to K-1", max_shards);
  }
  return {};
}

}  // namespace boardbench::sweep
