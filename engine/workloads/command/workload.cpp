// The options of `boardbench command`, and how they become programs and jobs.
#include "workloads/command/workload.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/workload.hpp"
#include "workloads/command/job.hpp"
#include "workloads/programs/cases.hpp"
#include "workloads/programs/command_line.hpp"
#include "workloads/programs/placeholders.hpp"

namespace boardbench::command {
namespace {

using programs::mentions;
using programs::Params;
using Programs = std::vector<std::shared_ptr<const Program>>;

/// The texts in which placeholders are replaced, with the names of their options.
std::vector<std::pair<std::string, std::string>> templates_of(const Program& program) {
  std::vector<std::pair<std::string, std::string>> templates{
      {"run", program.text},
      {"setup", program.scripts.setup},
      {"prepare", program.scripts.prepare},
      {"cleanup", program.scripts.cleanup},
      {"input", program.input},
      {"expect", program.expect.value_or("")},
      {"answer", program.demands.answer.value_or("")}};
  for (const auto& [name, text] : program.demands.metrics) templates.emplace_back("metric", text);
  return templates;
}

bool uses(const Program& program, std::string_view name) {
  return std::ranges::any_of(templates_of(program),
                             [&](const auto& one) { return mentions(one.second, name); });
}

/// Of an option that is given once for all programs, or once for each.
std::string text_for(std::size_t index, const Values& values, std::string_view option) {
  const Words texts = values.given<Words>(option).value_or(Words{""});
  const std::size_t count = values.get<Words>("run").size();
  if (texts.size() == count) return texts[index];
  if (texts.size() == 1) return texts.front();
  throw InputError("{}: there are {} for {} commands; give one for each, or one for all", option,
                   texts.size(), count);
}

Sink sink_of(const Values& values) {
  const std::string sink = lowered(values.given<std::string>("output").value_or("pipe"));
  if (sink == "pipe") return Sink::pipe;
  if (sink == "keep") return Sink::keep;
  if (sink != "null") {
    throw InputError("output: {} is not allowed; give pipe, keep or null", excerpt(sink));
  }
  for (const char* reader : {"expect", "answer", "answers", "metric"}) {
    if (!values.contains(reader)) continue;
    throw InputError("output: null would discard what --{} reads; give pipe", reader);
  }
  return Sink::null;
}

std::map<std::string, std::string> metrics_of(const Values& values) {
  constexpr std::size_t max_metrics = 64;
  std::map<std::string, std::string> metrics;
  for (const std::string& text : values.given<Words>("metric").value_or(Words{})) {
    const std::size_t equals = text.find('=');
    const std::string name(trimmed(std::string_view(text).substr(0, equals)));
    if (equals >= text.size() - 1 || !programs::is_identifier(name)) {
      throw InputError(
          "metric: {} is not allowed; give NAME=REGEX, with a name of letters, digits and _",
          excerpt(text));
    }
    if (!metrics.emplace(name, text.substr(equals + 1)).second) {
      throw InputError("metric: {} is given twice", name);
    }
  }
  if (metrics.size() > max_metrics)
    throw InputError("metric: there may be at most {}", max_metrics);
  if (const auto timed = values.given<std::string>("time-from");
      timed && !metrics.contains(*timed)) {
    throw InputError(R"(time-from: {} is not the name of a --metric, such as 'kernel=([\d.]+) s')",
                     excerpt(*timed));
  }
  return metrics;
}

/// The exit statuses that are no failure. One that is in both lists means unsolved.
std::map<Number, Status> statuses_of(const Values& values) {
  std::map<Number, Status> statuses;
  for (const Number code : values.given<Numbers>("accept-status").value_or(Numbers{0})) {
    statuses[code] = Status::ok;
  }
  for (const Number code : values.given<Numbers>("unsolved-status").value_or(Numbers{})) {
    statuses[code] = Status::unsolved;
  }
  if (std::ranges::none_of(statuses, [](const auto& one) { return one.second == Status::ok; })) {
    throw InputError(
        "unsolved-status: no exit status is left to mean success; give one with --accept-status");
  }
  return statuses;
}

Programs programs_of(const Values& values) {
  const Words texts = programs::program_texts(values, "command");
  const Words names = values.given<Words>("name").value_or(texts);
  Programs programs;
  for (std::size_t index = 0; index < texts.size(); ++index) {
    const auto own = [&](std::string_view option) { return text_for(index, values, option); };
    programs.push_back(std::make_shared<Program>(
        Program{.text = texts[index],
                .name = names[index],
                .scripts = {own("setup"), own("prepare"), own("cleanup")},
                .expect = values.given<std::string>("expect"),
                .demands = {.expected = {},
                            .answer = values.given<std::string>("answer"),
                            .metrics = metrics_of(values),
                            .asks_for_threads = mentions(texts[index], "threads")},
                .time_from = values.given<std::string>("time-from"),
                .input = own("input"),
                .statuses = statuses_of(values),
                .threads = values.get<Numbers>("threads"),
                .through_shell = values.is_on("shell"),
                .sink = sink_of(values),
                // A script may be what makes the program, or its input.
                .may_be_missing = values.is_on("keep-going") || values.contains("setup") ||
                                  values.contains("prepare")}));
  }
  return programs;
}

void check_placeholders(const Program& program, const Values& values, const Words& known,
                        JobSink& sink) {
  for (const auto& [option, text] : templates_of(program)) {
    if (mentions(text, "size") && !values.contains("size")) {
      throw InputError("{}: {} has {{size}}, so it needs --size", option, excerpt(text));
    }
    if (mentions(text, "threads") && (option == "setup" || option == "cleanup")) {
      throw InputError(
          "{}: it runs once for all numbers of threads, so it cannot use {{threads}}; "
          "use --prepare",
          option);
    }
    const bool has_own_braces = option == "answer" || option == "metric";
    const auto warning = programs::find_unknown_placeholder(text, known);
    if (warning && !has_own_braces) sink.warn(*warning);
  }
}

void check_text(const Program& program, const Values& values, JobSink& sink) {
  if (values.is_on("weak") && !uses(program, "threads")) {
    throw InputError("--weak: {} must read {{threads}}, and scale its own work",
                     excerpt(program.text));
  }
  if (program.through_shell) return;
  std::ignore = programs::split_command(program.text);
  if (const auto warning = programs::find_shell_syntax(program.text, "give --shell")) {
    sink.warn(*warning);
  }
}

/// A job for each size, problem, program, combination of the params that it uses, and seed.
void add_jobs(Values& values, JobSink& sink) {
  const Programs programs = programs_of(values);
  const Params params = programs::read_params(values);
  for (const auto& program : programs) {
    check_text(*program, values, sink);
    check_placeholders(*program, values, programs::placeholder_names(params), sink);
  }
  JobMaker maker;
  programs::for_each_case(
      values, params, [&](std::size_t index, auto name) { return uses(*programs[index], name); },
      sink,
      [&](std::size_t index, const programs::Case& one) {
        sink.add(maker.make(programs[index], one));
      });
}

constexpr const char* examples = R"(
  boardbench command --run './solver {size}' --size 12..14 --expect queens
  boardbench command --run ./old --run ./new --repeat 30 --fail-above 5
  boardbench command --run './openmp-solver' --threads 1..all --repeat 10
  boardbench command --run './solver -d {depth}' --param depth=2..5 --metric 'nodes=(\d+) nodes'
  boardbench command --run './a {problem}' --run './b {problem}' --problems 'cnf/*' --time-limit 9)";

Options options() {
  Options all{
      {"run", Kind::texts,
       "A program with its arguments, in which {size}, {threads}, {seed}, {problem} and each param "
       "are replaced. Give it once for each program"},
      {"name", Kind::texts, "A name for each --run (default: the command itself)"},
      {"size", Kind::numbers, "Values for {size}", "", 0, 1'000'000'000},
      seed_option("Values for {seed} (default: a fresh one, printed and recorded)"),
  };
  const Options own{
      {"shell", Kind::flag, "Have /bin/sh read each --run, for pipes and the like"},
      {"input", Kind::texts, "A file for standard input: one for all programs, or one for each"},
      {"output", Kind::text,
       "What to do with a program's output: read it from a `pipe` (the default), also `keep` up to "
       "1 MiB of it for each run in the results folder, or send stdout to `null`"},
      {"accept-status", Kind::numbers, "The exit statuses that mean success (default: 0)", "", 0,
       255},
      {"unsolved-status", Kind::numbers, "The exit statuses that mean that the program gave up", "",
       0, 255},
      {"expect", Kind::text,
       "The right answer: a number, some words of the output, or `queens` for the size's published "
       "count"},
      {"answer", Kind::text,
       "A regular expression whose first group picks the answer out of the output. It must be the "
       "expected one, and all programs must agree on it"},
      {"metric", Kind::named,
       "NAME=REGEX: record the number in its first group. `nodes` gives nodes per second"},
      {"time-from", Kind::text,
       "The name of a --metric in seconds, which is then compared in place of the elapsed time"},
      {"setup", Kind::texts,
       "An untimed shell script to run before a job's first run, and again if another setup has "
       "run since"},
      {"prepare", Kind::texts, "An untimed shell script to run before each run"},
      {"cleanup", Kind::texts, "An untimed shell script to run for each job when the sweep ends"},
      on_terminal({"same-search", Kind::flag,
                   "With --resume: carry on although the program or one of its files has changed"}),
  };
  for (const Options& more : {programs::case_options(), own}) {
    all.insert(all.end(), more.begin(), more.end());
  }
  return all;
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
           "The most that all of them were seen to hold at once; empty if the system hides it", 3},
          {"check", Type::text,
           "`checked` if the answer that was picked out is the expected one, `found` if expected "
           "text is in the output, and otherwise empty",
           4}};
}

}  // namespace

const Workload& workload() {
  static const Workload command{
      .name = "command",
      .summary = "Time other programs",
      .examples = examples,
      .options = options(),
      .add_jobs = add_jobs,
      .idle_options = {"isa", "device", "scheduler", "grain", "ranks", "shard", "revision",
                       "estimate"},
      .method_noun = "name",
      .job_columns = job_columns(),
      .run_columns = run_columns(),
      .listed_columns = {{.name = "peak_memory_bytes", .type = Type::bytes, .heading = "memory"}},
      .starts_programs = true,
      .pinned = Pinned::across_thread_counts,
  };
  return command;
}

}  // namespace boardbench::command
