// A job of `command`: one program, with one value for each placeholder but {threads}.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "core/job.hpp"
#include "workloads/command/files.hpp"
#include "workloads/command/hooks.hpp"
#include "workloads/command/program.hpp"
#include "workloads/programs/cases.hpp"

namespace boardbench::command {

/// Makes the jobs of one block, and hands them what they share.
class JobMaker {
 public:
  /// Throws InputError if the program's output cannot be checked as it asks.
  std::unique_ptr<Job> make(std::shared_ptr<const Program> program, const programs::Case& one);

 private:
  std::shared_ptr<FileWatch> files_ = std::make_shared<FileWatch>();
  std::map<std::pair<const Program*, std::string>, std::shared_ptr<Hooks>> hooks_;
};

}  // namespace boardbench::command
