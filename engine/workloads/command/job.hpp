#pragma once

#include <memory>
#include <optional>
#include <string>

#include "core/job.hpp"
#include "workloads/command/hooks.hpp"
#include "workloads/command/output.hpp"
#include "workloads/programs/cases.hpp"

namespace boardbench::command {

/// A program and how it is run. Its texts are as they were typed.
struct Program {
  std::string text;
  std::string name;
  Scripts scripts;
  Demands demands;
  std::string input;  ///< Empty for none.
  Numbers accepted_statuses;
  bool through_shell = false;
  bool discards_output = false;
  bool may_be_missing = false;  ///< Its runs then fail, where the sweep would have been refused.
};

/// Throws InputError if the program's output cannot be checked as it asks.
std::unique_ptr<Job> make_job(std::shared_ptr<const Program> program, const programs::Case& one);

}  // namespace boardbench::command
