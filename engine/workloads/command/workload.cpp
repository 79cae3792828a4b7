#include "workloads/command/workload.hpp"

#include "workloads/command/planning.hpp"
#include "workloads/programs/params.hpp"

namespace boardbench::command {
namespace {

constexpr const char* examples = R"(
  boardbench command --run './solver {size}' --size 12..14 --expect queens
  boardbench command --run ./old --run ./new --repeat 30 --fail-above 5
  boardbench command --run './openmp-solver' --threads 1..all --repeat 10
  boardbench command --run './solver -d {depth}' --param depth=2..5 --metric 'nodes=(\d+) nodes')";

Options options() {
  return {
      {"run", Kind::texts,
       "A program with its arguments, in which {size}, {threads}, {seed} and each param are "
       "replaced. Give it once for each program"},
      {"name", Kind::texts, "A name for each --run (default: the command itself)"},
      {"size", Kind::numbers, "Values for {size}", "", 0, 1'000'000'000},
      seed_option("Values for {seed} (default: a fresh one, printed and recorded)"),
      programs::param_option(),
      {"shell", Kind::flag, "Have /bin/sh read each --run, for pipes and the like"},
      {"input", Kind::texts, "A file for standard input: one for all programs, or one for each"},
      {"output", Kind::text, "Where standard output goes: pipe or null (default: pipe)"},
      {"accept-status", Kind::numbers, "The exit statuses that mean success (default: 0)", "", 0,
       255},
      {"expect", Kind::text,
       "Text that the output must have, or `queens` for the size's published count"},
      {"answer", Kind::text, "A regular expression whose first group must equal --expect"},
      {"metric", Kind::named,
       "NAME=REGEX: record the number in its first group. `nodes` gives nodes per second"},
      {"setup", Kind::texts, "An untimed shell script to run before a job's first run"},
      {"prepare", Kind::texts, "An untimed shell script to run before each run"},
      {"cleanup", Kind::texts, "An untimed shell script to run for each job when the sweep ends"},
  };
}

Columns job_columns() {
  return {{"command", Type::text, "A command's `--run`, as it was typed", 2},
          {"expect", Type::text, "A command's `--expect`", 2},
          {"setup", Type::text, "A command's `--setup`", 3},
          {"prepare", Type::text, "A command's `--prepare`", 3},
          {"cleanup", Type::text, "A command's `--cleanup`", 3},
          {"input", Type::text, "A command's `--input`", 3}};
}

Columns run_columns() {
  return {{"name", Type::text, "The job's method", 2},
          {"exit_status", Type::integer,
           "The program's, or 128 plus the signal that ended it; empty after a timeout", 2},
          {"peak_memory_bytes", Type::bytes,
           "The largest resident memory of any one of the run's processes", 2},
          {"tree_memory_bytes", Type::bytes,
           "The most that all of them were seen to hold at once; empty if the system hides it", 3}};
}

}  // namespace

const Workload& workload() {
  static const Workload command{
      .name = "command",
      .summary = "Time other programs",
      .examples = examples,
      .options = options(),
      .add_jobs = add_jobs,
      .method_noun = "name",
      .job_columns = job_columns(),
      .run_columns = run_columns(),
      .listed_columns = {{.name = "peak_memory_bytes", .type = Type::bytes, .heading = "memory"}},
      .starts_programs = true,
  };
  return command;
}

}  // namespace boardbench::command
