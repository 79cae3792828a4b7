// Running a user's program, and owning all that it starts.
#pragma once

#include <unistd.h>

#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "workloads/programs/command_line.hpp"
#include "workloads/programs/keeper.hpp"
#include "workloads/programs/tail.hpp"

namespace boardbench::programs {

/// Owns a file descriptor, or none.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  [[nodiscard]] int number() const { return number_; }

 private:
  int number_ = -1;
};

/// Takes a program's output, piece by piece.
using Listener = std::function<void(std::string_view)>;

/// Where a program's standard streams lead.
struct Streams {
  std::optional<std::string> input = "/dev/null";  ///< A file; or nothing, for `Process::write`.
  bool discards_output = false;
  Listener on_errors{};
};

/// A program with all its descendants, and no terminal. They end when the program does, when this
/// object does, on a stop, and when the engine dies. Each object serves one thread at a time, which
/// need not be the one that made it. The program inherits the processors of that first thread.
class Process {
 public:
  Process(const CommandLine& line, Streams streams, const std::stop_token& stop = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  /// Never waits: what the pipe cannot take now is sent during `read`. Ignore SIGPIPE.
  void write(std::string_view bytes);
  /// Takes effect once all that was written has been sent.
  void close_input();

  /// The next piece of output, which lasts until the next call. It is empty once the program has
  /// ended, and nothing if no output came within the time.
  std::optional<std::string_view> read(std::optional<std::chrono::milliseconds> patience = {});

  /// Passes on the rest of the output, and returns when no process of the tree is left.
  const Outcome& wait(const Listener& on_output = {});

  /// Kills the tree, and does not wait. Any thread may call it, at any time.
  void kill() const;
  /// The same, but it sends SIGTERM first, and leaves the tree `grace_s` to end, off its clock.
  /// It is put off until the program has run for `limit_s`.
  void terminate(double limit_s = 0) const;

  /// The processor time of the whole tree so far. It costs a walk through /proc.
  [[nodiscard]] double cpu_s() const;
  /// The end of its standard error, as far as `read` and `wait` have come.
  [[nodiscard]] const Tail& errors() const { return errors_tail_; }
  /// The root of the tree, for `descendants_of` and `MemoryWatch`.
  [[nodiscard]] pid_t keeper() const { return keeper_; }

 private:
  std::string_view take_from(Descriptor& pipe);
  void feed();
  bool take_errors();
  void take_outcome();

  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  Descriptor link_;
  pid_t keeper_ = 0;
  std::string unsent_;
  bool input_is_complete_ = false;
  Listener on_errors_;
  Tail errors_tail_;
  std::vector<char> buffer_;
  std::optional<Outcome> outcome_;
  std::optional<std::stop_callback<std::function<void()>>> on_stop_;
};

/// As a shell gives it: 128 plus the signal that ended the program, or 126 if it did not start.
int exit_status_of(const Outcome& outcome);

/// Such as `it ended with status 3, after "no such file"`.
std::string explain_ending(const Outcome& outcome, const Tail& errors);

}  // namespace boardbench::programs
