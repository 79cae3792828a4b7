// One of the programs that `command` is given, and one timed run of it.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/job.hpp"
#include "workloads/command/hooks.hpp"
#include "workloads/command/output.hpp"

namespace boardbench::command {

/// The choices of `--output`.
enum class Sink { pipe, keep, null };

/// A program and how it is run. Its texts are as they were typed.
struct Program {
  std::string text;
  std::string name;
  Scripts scripts;
  std::optional<std::string> expect;
  Demands demands;  ///< Each job fills in what it expects.
  std::optional<std::string> time_from;
  std::string input;                  ///< Empty for none.
  std::map<Number, Status> statuses;  ///< By exit status. Any other is a failure.
  Numbers threads;
  bool through_shell = false;
  Sink sink = Sink::pipe;
  bool may_be_missing = false;  ///< Its runs then fail, where the sweep would have been refused.

  // The values are those of all placeholders.

  /// Throws InputError if the program or its input is missing, unless it may be.
  void check(const Row& values) const;
  /// Times it, and judges its exit status and its output. The scripts are the caller's task.
  [[nodiscard]] RunResult run(const Row& values, OutputReader reader,
                              const RunRequest& request) const;
};

/// The result of a run whose program could not be started, for this reason.
RunResult failure(std::string reason);

}  // namespace boardbench::command
