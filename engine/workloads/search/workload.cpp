#include "workloads/search/workload.hpp"

#include "workloads/programs/params.hpp"
#include "workloads/search/planning.hpp"

namespace boardbench::search {
namespace {

constexpr const char* examples = R"(
  boardbench search --run 'python3 langford.py {size}' --size 8 --expect 150
  boardbench search --run './golomb 11' --threads 1..all --repeat 10 --out results/golomb
  boardbench search --run './mine {size} {depth}' --size 14 --param depth=2..4 --expect queens)";

Options options() {
  return {
      {"run", Kind::texts,
       "A program that speaks the line protocol, with its arguments, in which {size}, {seed}, "
       "{folder} and each param are replaced. Give it once for each program"},
      {"name", Kind::texts, "A name for each --run (default: the command itself)"},
      {"size", Kind::numbers, "Values for {size}", "", 0, 1'000'000'000},
      seed_option("Values for {seed} (default: a fresh one), and the seed of the audit's sample"),
      programs::param_option(),
      {"folder", Kind::path, "The value of {folder}. In a config, it starts from the config's own"},
      {"expect", Kind::text,
       "The number that the first result must be, or `queens` for the size's published count"},
      quantity("audit", Kind::real, "Percentage of the tasks to run a second time", "", 0, 100),
      on_terminal({"same-search", Kind::flag,
                   "With --resume: carry on although the program or one of its files has changed"}),
  };
}

}  // namespace

const Workload& workload() {
  static const Workload search{
      .name = "search",
      .summary = "Run your own search, in any language, on the engine's workers",
      .examples = examples,
      .options = options(),
      .add_jobs = add_jobs,
      .method_noun = "name",
      .run_columns = {{"name", Type::text, "The job's method"}},
      .listed_columns = {{"audited", Type::text}},
      .starts_programs = true,
  };
  return search;
}

}  // namespace boardbench::search
