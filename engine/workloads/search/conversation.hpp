// One running copy of a search's program: sending it tasks, and reading its lines and answers.
#pragma once

#include <atomic>
#include <chrono>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "workloads/programs/process.hpp"
#include "workloads/search/protocol.hpp"

namespace boardbench::search {

/// How to start a copy.
struct Launch {
  programs::CommandLine line;
  std::optional<double> patience_s{};  ///< For its first line.
};

/// A call that waits for the program throws ProtocolError if the program ends, stalls or writes too
/// long a line. A stop kills the program.
class Conversation {
 public:
  /// From its first line on, the program's processor time is added to `cpu_s` every so often.
  Conversation(const Launch& launch, std::atomic<double>& cpu_s);

  /// Its first line; nothing after a stop.
  std::optional<Declaration> open(const std::stop_token& stop);

  void send(std::string_view lines) { process_.write(lines); }
  /// The next line that has come, which lasts until `listen` is called.
  std::optional<std::string_view> take_line();
  /// Waits for more output, once all lines are taken. Gives how many came, or nothing after a stop.
  std::optional<std::size_t> listen(const std::stop_token& stop);

  /// Ends the program's input and lets it exit, which it must do with success.
  void close(const std::stop_token& stop);
  /// What it has written after the last line that was taken.
  [[nodiscard]] std::string_view unread() const { return std::string_view(heard_).substr(taken_); }

  /// Kills the program, and words its error for the user. `request` is the line that it was to
  /// answer, if any.
  std::string explain(const ProtocolError& error, std::string_view request = {});

 private:
  using Clock = std::chrono::steady_clock;

  std::optional<std::string_view> await_output(const std::stop_token& stop);
  void check_on_silence(Clock::duration silence);
  void count_cpu();

  const Launch& launch_;
  programs::Process process_;
  std::string heard_;
  std::size_t taken_ = 0;
  bool is_open_ = false;
  int stalls_seen_ = 0;  // One after another.

  std::atomic<double>& cpu_s_;
  double counted_cpu_s_ = 0;
  Clock::time_point counted_at_ = Clock::now();
  Clock::time_point last_worked_ = Clock::now();
};

}  // namespace boardbench::search
