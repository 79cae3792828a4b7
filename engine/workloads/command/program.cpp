#include "workloads/command/program.hpp"

#include <unistd.h>

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "exec/threads/clock.hpp"
#include "exec/threads/deadline.hpp"
#include "exec/threads/topology.hpp"
#include "exec/threads/waiting.hpp"
#include "workloads/command/transcript.hpp"
#include "workloads/programs/numbers.hpp"
#include "workloads/programs/placeholders.hpp"
#include "workloads/programs/process.hpp"
#include "workloads/programs/tree.hpp"

namespace boardbench::command {
namespace {

using Hearer = std::function<void(OutputReader::Source, std::string_view)>;

constexpr const char* no_input = "/dev/null";

std::string input_of(const Program& program, const Row& values) {
  return program.input.empty() ? no_input : programs::fill_in(program.input, values);
}

std::optional<std::string> find_input_fault(const std::string& path) {
  std::error_code absent;
  const bool is_file = path == no_input || std::filesystem::is_regular_file(path, absent);
  if (is_file && access(path.c_str(), R_OK) == 0) return std::nullopt;
  return fmt::format("input: {} is not a file that each run can read", printable(path));
}

programs::CommandLine line_of(const Program& program, const Row& values) {
  const auto read = program.through_shell ? programs::shell_command : programs::split_command;
  programs::CommandLine line = read(program.text, values);
  line.variables.insert(line.variables.begin(), "OMP_NUM_THREADS=" + values.at("threads").text());
  return line;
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

void fail(RunResult& result, Status status, std::string fault) {
  result.record.status = status;
  result.fault = std::move(fault);
}

programs::Process start(const Program& program, const Row& values, const RunRequest& request,
                        int first_cpu, const Hearer& hear) {
  std::optional<exec::Pin> pin;
  if (request.setting.pin) pin.emplace(first_cpu, request.setting.threads);
  return {line_of(program, values),
          {input_of(program, values), program.sink == Sink::null,
           [&hear](std::string_view piece) { hear(OutputReader::errors, piece); }},
          request.interrupt};
}

/// Passes on the program's output until it ends. If the limit comes first, the program is
/// terminated, and its CPU time until then is returned.
std::optional<double> wait_within(const exec::Deadline& limit, double limit_s,
                                  programs::Process& process, const Hearer& hear) {
  std::optional<double> cpu_s;
  {
    const std::stop_callback on_limit(limit.token(), [&] {
      cpu_s = programs::cpu_s_under(process.keeper());
      process.terminate(limit_s);
    });
    process.wait([&](std::string_view piece) { hear(OutputReader::output, piece); });
  }
  return cpu_s;
}

/// Runs the program, and gives the record the status that its ending means.
RunResult time_run(const Program& program, const Row& values, const RunRequest& request,
                   const Hearer& hear) {
  const Setting& setting = request.setting;
  const int first_cpu = exec::likely_free_cpu();
  const exec::ProgramWatch cpus(
      setting.pin ? exec::cpus_from(first_cpu, setting.threads) : exec::topology().cpus,
      setting.threads);
  const exec::Deadline limit({}, request.time_limit);
  RunResult result;
  {
    programs::Process process = start(program, values, request, first_cpu, hear);
    programs::MemoryWatch memory(process.keeper());
    const double began_reading = request.clock.thread_cpu();
    const std::optional<double> cpu_s_at_limit =
        wait_within(limit, request.time_limit.value_or(0), process, hear);
    const programs::Outcome& outcome = process.wait();
    result.record = record_of(outcome, memory.peak_bytes(outcome));

    const auto meaning = program.statuses.find(exit_status_of(outcome));
    if (outcome.killed) {
      result.record.status = Status::timeout;
      result.record.cpu_s = cpu_s_at_limit.value_or(outcome.cpu_s);
    } else if (outcome.start_error != 0 || meaning == program.statuses.end()) {
      fail(result, Status::failed, explain_ending(outcome, process.errors()));
    } else {
      result.record.status = meaning->second;
      add_doubts(outcome, request.clock.thread_cpu() - began_reading, result.notices);
    }
  }
  // Only now has the keeper been waited for, so that the program's CPU time counts as our own.
  result.record.waiting = cpus.waiting(result.record.wall_s);
  return result;
}

/// For a run whose exit status means success.
void judge(const Reading& reading, RunResult& result) {
  RunRecord& record = result.record;
  record.answer = reading.answer;
  record.detail += {{"check", reading.check}};
  if (const Cell number = programs::read_number(reading.answer); !reading.answer.empty()) {
    record.results.cells.emplace("answer",
                                 number.text() == reading.answer ? number : reading.answer);
  }
  result.is_unclear = reading.is_unclear;
  if (reading.fault) {
    return fail(result, reading.is_unclear ? Status::failed : Status::wrong, *reading.fault);
  }
  std::ranges::copy(reading.notices, std::back_inserter(result.notices));
}

/// A run that gave up keeps its elapsed time if it printed none.
void take_time_from(const std::string& metric, RunResult& result) {
  RunRecord& record = result.record;
  const std::optional<double> seconds = record.results.at(metric).number();
  if (seconds > 0) {
    record.stated_s = seconds;
  } else if (record.status == Status::ok) {
    fail(result, Status::failed,
         seconds ? fmt::format("it printed {} for --time-from {}, which is no time; have it print "
                               "more digits",
                               *seconds, metric)
                 : fmt::format("it printed no number for --time-from {}", metric));
  }
}

}  // namespace

void Program::check(const Row& values) const {
  if (may_be_missing) return;
  programs::find_program(line_of(*this, values));
  if (const auto fault = find_input_fault(input_of(*this, values))) throw InputError("{}", *fault);
}

RunResult Program::run(const Row& values, OutputReader reader, const RunRequest& request) const {
  if (const auto fault = find_input_fault(input_of(*this, values))) return failure(*fault);
  std::array<Transcript, 2> kept;
  const Hearer hear = [&](OutputReader::Source source, std::string_view piece) {
    reader.hear(source, piece);
    if (sink == Sink::keep) kept.at(source).add(piece);
  };
  RunResult result = time_run(*this, values, request, hear);
  if (sink == Sink::keep) {
    result.files[fmt::format("output/{}.stdout", request.run)] = kept[OutputReader::output].text();
    result.files[fmt::format("output/{}.stderr", request.run)] = kept[OutputReader::errors].text();
  }
  const Status ending = result.record.status;
  if (ending == Status::failed) return result;

  const Reading reading = reader.finish();
  result.record.results = reading.metrics;
  if (ending == Status::ok) judge(reading, result);
  if (ending != Status::timeout && time_from) take_time_from(*time_from, result);
  return result;
}

RunResult failure(std::string reason) {
  RunResult result;
  fail(result, Status::failed, std::move(reason));
  return result;
}

}  // namespace boardbench::command
