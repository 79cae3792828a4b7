#include "plan/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "exec/threads/scheduler.hpp"

namespace boardbench::plan {
namespace {

using enum Kind;

Options measure_options() {
  constexpr Number million = 1'000'000;
  Words isas{"best", "all"};
  isas.insert(isas.end(), isa_names.begin(), isa_names.end());
  return {
      {"threads", counts, "Threads (of each MPI rank)", "all", 1, exec::max_threads, {"all"}},
      {"ranks", counts, "How many of the launched MPI ranks take part", "all", 1, million, {"all"}},
      choice("isa", "Instruction sets", "best", isas),
      choice("device", "Processors, for the methods that can use others", "cpu",
             {"cpu", "opencl", "opencl:K"}),
      choice("scheduler", "How threads share the tasks", "steal",
             {exec::scheduler_names.begin(), exec::scheduler_names.end()}),
      {"grain",
       counts,
       "Tasks that a thread takes on at once",
       "auto",
       1,
       1000 * million,
       {"auto"}},
      {"repeat", number, "Timed runs of each setting, or auto", "1", 1, max_runs, {"auto"}},
      quantity("precision", real, "With --repeat auto: percent within which every interval must be",
               "2", 0.01, 100),
      quantity("budget", real, "With --repeat auto: seconds of runs after which it gives up", "60",
               0.001, 1e9),
      {"weak", flag, "Weak scaling: the work that is asked for is for each worker"},
      {"baseline", text,
       "The series that ratios are against, such as a method or `scheduler=static`"},
      quantity("fail-above", real,
               "End with status 1 if a series is slower than the first method, or the baseline, by "
               "more than this percentage",
               "", 0, 1e9),
      {"warmup", number, "Unrecorded runs before a setting's first", "0", 0, max_runs},
      quantity("time-limit", real, "Seconds after which a run is stopped (default: none)", "", 1e-6,
               1e9),
      {"drop-slow", flag, "After a timeout, skip that setting's later runs and larger sizes"},
      {"keep-going", flag,
       "Go on past a missing program, an unclear answer, or an invalid item in an input file"},
      {"pin", flag, "Pin each worker to one hardware thread, fast and physical cores first"},
      {"no-pin", flag, "Let programs use any CPU, although a study pins them by default"},
  };
}

Options sweep_options() {
  return {
      seed_option("Seeds of all randomness; the first also orders the runs"),
      {"out", path, "The results folder"},
      {"resume", flag, "Do only what the results folder lacks"},
      {"shard", shard, "Run one of K fixed shares of every job, for `merge`"},
      {"revision", number, "Run methods at this earlier revision, to match older shards", "", 1,
       1000},
      choice("format", "The one format in which results are printed", "table",
             {"table", "csv", "markdown", "json", "latex"}),
      {"columns", texts, "The columns of summary.csv to print, between commas, or all"},
      {"quiet", flag, "Print only results and errors"},
  };
}

}  // namespace

const Options& general_options() {
  static const Options all = [] {
    Options rows;
    for (const Option& option : measure_options()) rows.emplace_back(option).scope = Scope::measure;
    for (const Option& option : sweep_options()) rows.emplace_back(option).scope = Scope::sweep;
    return rows;
  }();
  return all;
}

std::vector<const Option*> block_options(const Workload& workload) {
  std::vector<const Option*> found;
  for (const Options* group : {&workload.options, &general_options()}) {
    for (const Option& option : *group) {
      if (option.scope == Scope::job || option.scope == Scope::measure) found.push_back(&option);
    }
  }
  return found;
}

const Option* find_block_option(std::string_view name, const Workload& workload) {
  const std::vector<const Option*> options = block_options(workload);
  const auto found = std::ranges::find(options, name, &Option::name);
  return found == options.end() ? nullptr : *found;
}

const Option* find_sweep_option(std::string_view name) {
  const auto found = std::ranges::find(general_options(), name, &Option::name);
  return found == general_options().end() || found->scope != Scope::sweep ? nullptr : &*found;
}

const Workload* find_workload(std::string_view name, Workloads workloads) {
  const auto found = std::ranges::find(workloads, name, &Workload::name);
  return found == workloads.end() ? nullptr : *found;
}

std::string allowed(const Option& option) {
  const std::string word = option.names.empty() ? "" : option.names.front() + ", or ";
  switch (option.kind) {
    case flag:
      return "true or false";
    case number:
    case limit:
      return fmt::format("{}a whole number from {} to {}", word, option.min, option.max);
    case real:
    case reals:
      return fmt::format("{} from {:g} to {:g}, with a point for decimals",
                         option.kind == real ? "a number" : "numbers", option.real_min,
                         option.real_max);
    case numbers:
    case seeds:
    case counts:
      return fmt::format("{}whole numbers from {} to {}", word, option.min, option.max);
    case names:
      return fmt::format("any of {}", fmt::join(option.names, ", "));
    case text:
    case texts:
      return "some text";
    case named:
      return "NAME=VALUE";
    case path:
      return "a path";
    case files:
      return "one or more paths";
    case patterns:
      return "one or more paths or patterns";
    case shard:
      return fmt::format("I/K, with K from 1 to {} and I from 0 to K-1", max_shards);
  }
  return {};
}

}  // namespace boardbench::plan
