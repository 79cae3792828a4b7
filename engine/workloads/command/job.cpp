#include "workloads/command/job.hpp"

#include <unistd.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "exec/threads/clock.hpp"
#include "exec/threads/deadline.hpp"
#include "exec/threads/topology.hpp"
#include "exec/threads/waiting.hpp"
#include "workloads/programs/placeholders.hpp"
#include "workloads/programs/process.hpp"
#include "workloads/programs/tree.hpp"
#include "workloads/queens/question.hpp"

namespace boardbench::command {
namespace {

using programs::fill_in;

constexpr const char* no_input = "/dev/null";

std::optional<std::string> find_input_fault(const std::string& path) {
  std::error_code absent;
  const bool is_file = path == no_input || std::filesystem::is_regular_file(path, absent);
  if (is_file && access(path.c_str(), R_OK) == 0) return std::nullopt;
  return fmt::format("input: {} is not a file that each run can read", printable(path));
}

/// The words of the program's text, and its input, as far as they can be told without a shell.
Words possible_files(const Program& program, const Row& values) {
  std::string text = program.text;
  std::ranges::replace_if(
      text, [](char c) { return std::string_view("\t\n'\"<>=|;&()").find(c) != std::string::npos; },
      ' ');
  Words names{fill_in(program.input, values)};
  for (const std::string_view word : split(text, ' ')) names.push_back(fill_in(word, values));
  return names;
}

RunRecord record_of(const programs::Outcome& outcome, std::optional<std::uint64_t> tree_bytes) {
  RunRecord record;
  if (outcome.suspended) record.timing = Timing::suspended;
  record.tasks = 1;
  record.tasks_done = outcome.killed ? 0 : 1;
  record.wall_s = outcome.wall_s;
  record.cpu_s = outcome.cpu_s;
  record.detail = {{"exit_status", only_if(!outcome.killed, exit_status_of(outcome))},
                   {"peak_memory_bytes", outcome.peak_memory_bytes},
                   {"tree_memory_bytes", tree_bytes}};
  return record;
}

/// Why the time may not be that of the program's work.
void add_doubts(const programs::Outcome& outcome, double reading_s, Notices& notices) {
  constexpr double noticeable_s = 0.01;
  if (outcome.left_work) {
    notices.push_back(
        {"leftover", "left work running, which was ended and is not in its time; make it wait"});
  }
  if (reading_s > std::max({noticeable_s, outcome.cpu_s, outcome.wall_s / 10})) {
    notices.push_back({"output",
                       "printed faster than its output could be read, and may have waited; make "
                       "it print less, or give --output null"});
  }
}

class CommandJob final : public SelfTimedJob {
 public:
  CommandJob(std::shared_ptr<const Program> program, const programs::Case& one)
      : program_(std::move(program)),
        values_(one.params + Row{{"size", one.size}, {"seed", one.seed}}),
        hooks_(program_->scripts, values_, possible_files(*program_, values_)) {
    size = one.size;
    std::ignore = OutputReader(program_->demands, size, values_for(1));
    method = fill_in(program_->name, program_->name == program_->text ? Row{} : one.params);
    description = "command " + (size ? fmt::format("{} ", *size) : "") + method;
    question = state_question();
    user_params = one.params;
    label_cells = {{"seed", one.seed}};
    fixed_axes = {{"isa", Cell()}};
    job_cells = label_cells + as_typed() +
                Row{{"fresh_seed", only_if(one.seed.has_value(), one.fresh_seed)}};
    parts.clean_up = [this](bool is_owed) { return hooks_.clean_up(is_owed); };
  }

  [[nodiscard]] Row answer(const RunRecord& /*run*/, int /*repeat*/) const override {
    return {{"name", method}, {"threads_used", Cell()}};
  }

  void check(const Setting& setting) const override {
    if (setting.ranks > 1) throw InputError("command cannot work across MPI ranks");
    if (program_->may_be_missing) return;
    programs::find_program(line_for(setting.threads));
    if (const auto fault = find_input_fault(input_for(setting.threads))) {
      throw InputError("{}", *fault);
    }
  }

  [[nodiscard]] RunResult measure(const RunRequest& request) const override {
    const int threads = request.setting.threads;
    RunResult result;
    auto fault = hooks_.before_run(threads, request.interrupt, result.notices);
    if (!fault) fault = find_input_fault(input_for(threads));
    if (fault) {
      fail(result, Status::failed, *fault);
    } else {
      run_on_own_cpus(request, result);
    }
    hooks_.after_run();
    return result;
  }

  /// The tree's memory where that is known, and else its largest process's.
  [[nodiscard]] Row summarise(const Findings& findings) const override {
    std::optional<std::uint64_t> peak;
    for (const RunRecord* run : findings.runs) {
      for (const char* column : {"peak_memory_bytes", "tree_memory_bytes"}) {
        const auto* bytes = std::get_if<std::uint64_t>(&run->detail.at(column).value);
        if (bytes != nullptr && *bytes > peak.value_or(0)) peak = *bytes;
      }
    }
    return {{"peak_memory_bytes", peak}};
  }

 private:
  static void fail(RunResult& result, Status status, std::string fault) {
    result.record.status = status;
    result.fault = std::move(fault);
  }

  void run_on_own_cpus(const RunRequest& request, RunResult& result) const {
    const Setting& setting = request.setting;
    const int first_cpu = exec::likely_free_cpu();
    const exec::ProgramWatch watch(
        setting.pin ? exec::cpus_from(first_cpu, setting.threads) : exec::topology().cpus,
        setting.threads);
    run(request, first_cpu, result);
    result.record.waiting = watch.waiting(result.record.wall_s);
  }

  void run(const RunRequest& request, int first_cpu, RunResult& result) const {
    OutputReader reader(program_->demands, size, values_for(request.setting.threads));
    const exec::Deadline deadline(request.interrupt, request.time_limit);
    programs::Process process = start(request.setting, first_cpu, reader, deadline.token());
    programs::MemoryWatch memory(process.keeper());
    const double began_reading = request.clock.thread_cpu();
    const programs::Outcome& outcome =
        process.wait([&](std::string_view piece) { reader.hear(OutputReader::output, piece); });

    result.record = record_of(outcome, memory.peak_bytes(outcome));
    if (outcome.killed) return;
    add_doubts(outcome, request.clock.thread_cpu() - began_reading, result.notices);
    if (is_accepted(outcome)) return judge(reader.finish(), result);
    fail(result, Status::failed, explain_ending(outcome, process.errors()));
  }

  programs::Process start(const Setting& setting, int first_cpu, OutputReader& reader,
                          const std::stop_token& stop) const {
    std::optional<exec::Pin> pin;
    if (setting.pin) pin.emplace(first_cpu, setting.threads);
    const auto hear = [&reader](std::string_view piece) {
      reader.hear(OutputReader::errors, piece);
    };
    return {line_for(setting.threads),
            {input_for(setting.threads), program_->discards_output, hear},
            stop};
  }

  [[nodiscard]] bool is_accepted(const programs::Outcome& outcome) const {
    const auto status = static_cast<Number>(exit_status_of(outcome));
    return outcome.start_error == 0 && std::ranges::count(program_->accepted_statuses, status) > 0;
  }

  static void judge(const Reading& reading, RunResult& result) {
    if (reading.fault) fail(result, Status::wrong, *reading.fault);
    result.record.results = reading.metrics;
    std::ranges::copy(reading.notices, std::back_inserter(result.notices));
  }

  [[nodiscard]] Row values_for(int threads) const { return values_ + Row{{"threads", threads}}; }

  [[nodiscard]] std::string input_for(int threads) const {
    return program_->input.empty() ? no_input : fill_in(program_->input, values_for(threads));
  }

  [[nodiscard]] programs::CommandLine line_for(int threads) const {
    const auto read = program_->through_shell ? programs::shell_command : programs::split_command;
    programs::CommandLine line = read(program_->text, values_for(threads));
    line.variables.insert(line.variables.begin(), fmt::format("OMP_NUM_THREADS={}", threads));
    return line;
  }

  [[nodiscard]] std::string state_question() const {
    const Demands& demands = program_->demands;
    if (!demands.expect) return "";
    if (demands.expects_queens()) return queens::question_of(size.value());
    return fmt::format("{}expecting {}", size ? fmt::format("size {}, ", *size) : "",
                       fill_in(*demands.expect, values_ + Row{{"seed", Cell()}}));
  }

  [[nodiscard]] Row as_typed() const {
    const Scripts& scripts = program_->scripts;
    return {{"command", program_->text},  {"expect", program_->demands.expect},
            {"setup", scripts.setup},     {"prepare", scripts.prepare},
            {"cleanup", scripts.cleanup}, {"input", program_->input}};
  }

  std::shared_ptr<const Program> program_;
  Row values_;  // Of all placeholders but {threads}.
  mutable Hooks hooks_;
};

}  // namespace

std::unique_ptr<Job> make_job(std::shared_ptr<const Program> program, const programs::Case& one) {
  return std::make_unique<CommandJob>(std::move(program), one);
}

}  // namespace boardbench::command
