#include "workloads/command/workload.hpp"

#include <sys/wait.h>

#include <algorithm>
#include <cstring>

#include "core/error.hpp"
#include "core/text.hpp"
#include "exec/threads/deadline.hpp"
#include "exec/threads/topology.hpp"
#include "workloads/command/expectation.hpp"
#include "workloads/command/process.hpp"
#include "workloads/command/words.hpp"
#include "workloads/queens/kernels/published.hpp"
#include "workloads/queens/question.hpp"

namespace boardbench::command {
namespace {

constexpr const char* examples = R"(
  boardbench command --run './solver {size}' --size 12..14 --expect queens
  boardbench command --run ./old --run ./new --repeat 30 --fail-above 5
  boardbench command --run './openmp-solver' --threads 1..all --repeat 10)";

struct Command {
  std::string text;
  std::string name;
  Words words;  ///< With all but `{threads}` filled in.
  std::optional<int> size{};
  std::optional<Number> seed{};
  bool fresh_seed = false;
  std::optional<std::string> expect{};
};

std::optional<Expectation> expectation_of(const Command& command) {
  if (!command.expect) return std::nullopt;
  if (lowered(*command.expect) != "queens") return Expectation::of_text(*command.expect);
  if (const auto total = queens::published_total(command.size.value_or(0))) {
    return Expectation::of_number(*total);
  }
  throw InputError("expect: queens needs a size that has a published count, from 1 to 27");
}

std::string question_of(const Command& command) {
  if (lowered(command.expect.value()) == "queens") return queens::question_of(command.size.value());
  return fmt::format("{}expecting {}", command.size ? fmt::format("size {}, ", *command.size) : "",
                     *command.expect);
}

/// As a shell gives it.
int exit_status_of(const LaunchReport& report) {
  constexpr int cannot_execute = 126;
  if (report.start_error != 0) return cannot_execute;
  const int status = report.wait_status;
  return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

std::string explain_failure(const LaunchReport& report, std::string_view errors) {
  if (report.start_error != 0) {
    return fmt::format("it cannot be started: {}", std::strerror(report.start_error));
  }
  const std::string how =
      WIFSIGNALED(report.wait_status)
          ? fmt::format("it was ended by signal {}", WTERMSIG(report.wait_status))
          : fmt::format("it ended with status {}", exit_status_of(report));
  const std::string_view last_line = split(trimmed(errors, " \r\n"), '\n').back();
  std::string plain(last_line);
  std::ranges::replace_if(
      plain, [](unsigned char byte) { return byte > '~'; }, '?');
  return plain.empty() ? how : fmt::format("{}, after \"{}\"", how, printable(plain));
}

class CommandJob final : public SelfTimedJob {
 public:
  explicit CommandJob(Command command)
      : command_(std::move(command)), expectation_(expectation_of(command_)) {
    size = command_.size;
    method = command_.name;
    description = "command " + (size ? fmt::format("{} ", *size) : "") + method;
    fixed = {{"isa", Cell()}};
    if (command_.expect) question = question_of(command_);
    label = {{"seed", command_.seed}};
    parameters =
        label + Row{{"fresh_seed", only_if(command_.seed.has_value(), command_.fresh_seed)},
                    {"command", command_.text},
                    {"expect", command_.expect}};
  }

  [[nodiscard]] Row answer(const RunRecord& /*run*/, int /*repeat*/) const override {
    return {{"name", method}, {"threads_used", Cell()}};
  }

  void check(const Setting& setting) const override {
    if (setting.ranks > 1) throw InputError("command cannot work across MPI ranks");
    check_program(words_for(setting).front());
  }

  [[nodiscard]] RunResult measure(const RunRequest& request) const override {
    constexpr std::size_t errors_kept = 200;
    std::optional<Expectation> in_output = expectation_;
    std::optional<Expectation> in_errors = expectation_;
    std::string errors;
    const Listener on_output = [&](std::string_view piece) { in_output->hear(piece); };
    const Listener on_errors = [&](std::string_view piece) {
      if (in_errors) in_errors->hear(piece);
      errors += piece;
      errors.erase(0, errors.size() - std::min(errors.size(), errors_kept));
    };
    const exec::Deadline deadline(request.interrupt, request.time_limit);
    std::optional<exec::Pin> pin;
    if (request.setting.pin) pin.emplace(0, request.setting.threads);
    const LaunchReport report =
        run_program(words_for(request.setting), request.setting.threads,
                    in_output ? on_output : nullptr, on_errors, deadline.token());

    RunResult result{record_of(report)};
    if (exit_status_of(report) != 0) {
      result.record.status = Status::failed;
      result.fault = explain_failure(report, errors);
    } else if (expectation_ && !in_output->is_met() && !in_errors->is_met()) {
      result.record.status = Status::wrong;
      result.fault = fmt::format("its output lacks {}", excerpt(expectation_->text()));
    }
    return result;
  }

  [[nodiscard]] Row summarise(const Findings& findings) const override {
    std::uint64_t peak = 0;
    for (const RunRecord* run : findings.runs) {
      peak = std::max(peak, std::get<std::uint64_t>(run->detail.at("peak_memory_bytes").value));
    }
    return {{"peak_memory_bytes", peak}};
  }

 private:
  [[nodiscard]] Words words_for(const Setting& setting) const {
    Words words = command_.words;
    fill_in(words, "threads", setting.threads);
    return words;
  }

  static RunRecord record_of(const LaunchReport& report) {
    RunRecord record;
    if (report.suspended) record.timing = Timing::suspended;
    record.tasks = 1;
    record.tasks_done = report.killed ? 0 : 1;
    record.wall_s = report.wall_s;
    record.cpu_s = report.cpu_s;
    record.detail = {{"exit_status", only_if(!report.killed, exit_status_of(report))},
                     {"peak_memory_bytes", report.peak_memory_bytes}};
    return record;
  }

  Command command_;
  std::optional<Expectation> expectation_;
};

bool mentions(const std::string& text, std::string_view placeholder) {
  return text.find(placeholder) != std::string::npos;
}

std::vector<Command> commands_of(Values& values, JobSink& sink) {
  const auto texts = values.given<Words>("run");
  if (!texts) throw InputError("command needs --run, a program with its arguments");
  const Words names = values.given<Words>("name").value_or(*texts);
  if (names.size() != texts->size()) {
    throw InputError("name: there are {} for {} commands; give one for each, or none", names.size(),
                     texts->size());
  }
  std::vector<Command> commands;
  for (const std::string& text : *texts) {
    const CommandLine line = split_command(text);
    if (line.needs_shell) {
      sink.warn(
          fmt::format("no shell reads {}, so its |, >, $ and the like are plain characters; "
                      "for a shell, run sh -c '...'",
                      excerpt(text)));
    }
    if (mentions(text, "{size}") && !values.contains("size")) {
      throw InputError("run: {} has {{size}}, so it needs --size", excerpt(text));
    }
    Command command{.text = text, .name = names[commands.size()], .words = line.words};
    command.expect = values.given<std::string>("expect");
    if (values.is_on("weak") && !mentions(text, "{threads}")) {
      throw InputError("--weak: {} must read {{threads}}, and scale its own work", excerpt(text));
    }
    commands.push_back(command);
  }
  return commands;
}

void add_jobs(Values& values, JobSink& sink) {
  const std::vector<Command> commands = commands_of(values, sink);
  const auto sizes = values.given<Numbers>("size");
  for (const Number size : sizes.value_or(Numbers{0})) {
    for (Command command : commands) {
      command.size = only_if(sizes.has_value(), static_cast<int>(size));
      fill_in(command.words, "size", size);
      const Seeded seeded = mentions(command.text, "{seed}") ? Seeded::yes : Seeded::no;
      sink.for_each_copy(seeded, [&](const Copy& copy) {
        Command own = command;
        own.fresh_seed = copy.fresh_seed;
        if (seeded == Seeded::yes) fill_in(own.words, "seed", own.seed.emplace(copy.seed));
        sink.add(std::make_unique<CommandJob>(std::move(own)));
      });
    }
  }
}

}  // namespace

const Workload& workload() {
  static const Workload command{
      .name = "command",
      .summary = "Time other programs",
      .examples = examples,
      .options =
          {
              {"run", Kind::texts,
               "A program with its arguments, in which {size}, {threads} and {seed} are replaced; "
               "no shell reads it. Give it once for each program"},
              {"name", Kind::texts, "A name for each --run (default: the command itself)"},
              {"size", Kind::numbers, "Values for {size}", "", 0, 1'000'000'000},
              {"expect", Kind::text,
               "Text that the output must have, or `queens` for the size's published count"},
              seed_option("Values for {seed} (default: a fresh one, printed and recorded)"),
          },
      .add_jobs = add_jobs,
      .method_noun = "name",
      .job_columns = {{"command", Type::text, "A command's `--run`, as it was typed", 2},
                      {"expect", Type::text, "A command's `--expect`", 2}},
      .run_columns =
          {{"name", Type::text, "The job's method", 2},
           {"exit_status", Type::integer,
            "The program's, or 128 plus the signal that ended it; empty after a timeout", 2},
           {"peak_memory_bytes", Type::bytes,
            "The largest resident memory of the program or of a child that it waited for", 2}},
      .listed_columns = {{.name = "peak_memory_bytes", .type = Type::bytes, .heading = "memory"}},
      .starts_programs = true,
  };
  return command;
}

}  // namespace boardbench::command
