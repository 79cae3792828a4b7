#include "workloads/search/conversation.hpp"

#include <fmt/format.h>
#include <sys/syscall.h>
#include <sys/types.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include "core/system/log.hpp"
#include "core/text.hpp"
#include "workloads/programs/tree.hpp"

namespace boardbench::search {
namespace {

namespace fs = std::filesystem;

enum class Wait { none, for_input, for_others };

std::string file_behind(pid_t process, std::uint64_t descriptor) {
  std::error_code gone;
  return fs::read_symlink(fmt::format("/proc/{}/fd/{}", process, descriptor), gone);
}

/// /proc gives the number of the system call that a thread is blocked in, and its arguments.
Wait wait_of(pid_t process, const fs::path& thread, const std::string& input) {
  std::ifstream call(thread / "syscall");
  long number = 0;
  std::array<std::uint64_t, 4> arguments{};
  call >> number >> std::hex;
  for (std::uint64_t& argument : arguments) call >> argument;
  if (!call) return Wait::none;

  const bool has_no_timeout = number == SYS_futex && arguments[3] == 0;
  if (has_no_timeout || number == SYS_wait4 || number == SYS_waitid) return Wait::for_others;
  if (number != SYS_read && number != SYS_readv) return Wait::none;
  const std::string file = file_behind(process, arguments[0]);
  if (!file.starts_with("pipe:")) return Wait::none;
  return file == input ? Wait::for_input : Wait::for_others;
}

/// True if the keeper's program can do nothing until it gets more input: one of its threads reads
/// that, and all the others wait for each other. False if the system does not tell.
bool needs_input(pid_t keeper) {
  const std::string input = file_behind(keeper, 0);
  bool is_reading = false;
  for (const pid_t process : programs::descendants_of(keeper)) {
    std::error_code gone;
    for (fs::directory_iterator thread(fmt::format("/proc/{}/task", process), gone), end;
         thread != end; thread.increment(gone)) {
      const Wait wait = wait_of(process, thread->path(), input);
      if (wait == Wait::none) return false;
      is_reading = is_reading || wait == Wait::for_input;
    }
  }
  return is_reading;
}

using namespace std::chrono_literals;

constexpr auto check_interval = 500ms;
constexpr auto cpu_interval = 1s;
constexpr auto suspicious_idling = 10s;
constexpr auto time_to_exit = 5s;

/// Each copy is one worker, unless the user says otherwise.
programs::CommandLine on_one_thread(programs::CommandLine line) {
  line.variables.insert(line.variables.begin(), "OMP_NUM_THREADS=1");
  return line;
}

/// Such as "ended with status 3".
std::string ending_of(const programs::Outcome& outcome) {
  return programs::explain_ending(outcome, {}).substr(std::string_view("it ").size());
}

[[noreturn]] void refuse_long_line(std::string_view line) {
  throw ProtocolError(fmt::format("wrote a line longer than the limit of {} bytes: {}",
                                  max_line_bytes, in_quotes(line)));
}

}  // namespace

Conversation::Conversation(const Launch& launch, std::atomic<double>& cpu_s)
    : launch_(launch), process_(on_one_thread(launch.line), {.input = {}}), cpu_s_(cpu_s) {}

std::optional<Declaration> Conversation::open(const std::stop_token& stop) {
  std::optional<std::string_view> line;
  while (!(line = take_line())) {
    if (!listen(stop)) return std::nullopt;
  }
  is_open_ = true;
  counted_cpu_s_ = process_.cpu_s();
  return read_declaration(*line);
}

std::optional<std::string_view> Conversation::take_line() {
  const std::string_view rest = unread();
  const std::size_t length = rest.find('\n');
  if (std::min(length, rest.size()) > max_line_bytes) refuse_long_line(rest);
  if (length == std::string_view::npos) return std::nullopt;
  taken_ += length + 1;
  return rest.substr(0, length);
}

std::optional<std::size_t> Conversation::listen(const std::stop_token& stop) {
  heard_.erase(0, std::exchange(taken_, 0));
  const std::optional<std::string_view> piece = await_output(stop);
  if (!piece) return std::nullopt;
  heard_ += *piece;
  if (!piece->empty()) return std::ranges::count(*piece, '\n');
  throw ProtocolError(fmt::format("{} before {}{}", ending_of(process_.wait()),
                                  is_open_ ? "it answered" : "its first line",
                                  heard_.empty() ? "" : ", in the middle of " + in_quotes(heard_)));
}

std::optional<std::string_view> Conversation::await_output(const std::stop_token& stop) {
  const std::stop_callback on_stop(stop, [this] { process_.kill(); });
  const Clock::time_point began = Clock::now();
  stalls_seen_ = 0;
  for (;;) {
    const std::optional<std::string_view> piece = process_.read(check_interval);
    if (stop.stop_requested()) return std::nullopt;
    if (Clock::now() - counted_at_ >= cpu_interval) count_cpu();
    if (piece) return piece;
    check_on_silence(Clock::now() - began);
  }
}

/// A stall is certain only if it is seen twice, since an answer may have come just before a look.
void Conversation::check_on_silence(Clock::duration silence) {
  const char* owed = is_open_ ? "an answer" : "its first line";
  stalls_seen_ = needs_input(process_.keeper()) ? stalls_seen_ + 1 : 0;
  if (stalls_seen_ == 2) {
    throw ProtocolError(
        fmt::format("waits for input while it owes {}, so it may not have flushed its "
                    "output, or ended the line{}",
                    owed, heard_.empty() ? "" : " " + in_quotes(heard_)));
  }
  const std::chrono::duration<double> seconds = silence;
  if (!is_open_ && launch_.patience_s && seconds.count() > *launch_.patience_s) {
    throw ProtocolError(fmt::format("wrote no first line in {:g} s", *launch_.patience_s));
  }
  static std::atomic_flag has_warned;
  if (std::min(silence, Clock::now() - last_worked_) < suspicious_idling) return;
  if (has_warned.test_and_set()) return;
  log::warn("{} is idle while it owes {}; it may not have flushed its output",
            programs::to_text(launch_.line), owed);
}

void Conversation::count_cpu() {
  constexpr double least_work_s = 0.01;
  counted_at_ = Clock::now();
  const double before_s = std::exchange(counted_cpu_s_, process_.cpu_s());
  if (counted_cpu_s_ - before_s >= least_work_s) last_worked_ = counted_at_;
  if (is_open_) cpu_s_ += counted_cpu_s_ - before_s;
}

void Conversation::close(const std::stop_token& stop) {
  count_cpu();
  if (stop.stop_requested()) return;
  const std::stop_callback on_stop(stop, [this] { process_.kill(); });
  process_.close_input();
  for (std::optional<std::string_view> piece; unread().size() <= max_line_bytes; heard_ += *piece) {
    piece = process_.read(time_to_exit);
    if (!piece) {
      return log::warn("{} did not exit at the end of its input, and was killed",
                       programs::to_text(launch_.line));
    }
    if (!piece->empty()) continue;
    if (exit_status_of(process_.wait()) == 0 || stop.stop_requested()) return;
    throw ProtocolError(ending_of(process_.wait()) + " at the end of its input");
  }
}

std::string Conversation::explain(const ProtocolError& error, std::string_view request) {
  process_.kill();
  process_.wait();
  const std::string errors = process_.errors().last_lines();
  const std::string command = programs::to_text(launch_.line);
  return fmt::format("the program {}{}; to try it by hand: {}", error.what(),
                     errors.empty() ? "" : "; its standard error ends with \"" + errors + '"',
                     request.empty() ? command + " < /dev/null"
                                     : fmt::format("echo {} | {}", shell_word(request), command));
}

}  // namespace boardbench::search
